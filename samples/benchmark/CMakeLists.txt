# A game's benchmark of its own scene. Build `crates-record` once and commit baseline.json: the test then fails whenever
# the scene's work changes.
find_package(benchmark REQUIRED)
add_executable(crates-bench crates.cpp)
target_link_libraries(crates-bench PRIVATE strobe::bench benchmark::benchmark)

set(gate strobe::gate baseline ${CMAKE_CURRENT_SOURCE_DIR}/baseline.json $<TARGET_FILE:crates-bench>)
add_test(NAME crates-gate COMMAND ${gate})
add_custom_target(crates-record COMMAND ${gate} --record)
