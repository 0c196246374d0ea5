# What a game needs to benchmark and gate its own scenes. The game brings Google Benchmark, so nothing is built here.
add_library(strobe_bench INTERFACE)
add_library(strobe::bench ALIAS strobe_bench)
target_include_directories(strobe_bench INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(strobe_bench INTERFACE strobe_engine)

add_executable(strobe::gate IMPORTED GLOBAL)
set_target_properties(strobe::gate PROPERTIES IMPORTED_LOCATION ${CMAKE_CURRENT_SOURCE_DIR}/strobe-gate)
