# What a game needs to benchmark and gate its own scenes. The game brings Google Benchmark, so nothing is built here.
add_library(strobe_benchmark INTERFACE)
add_library(strobe::benchmark ALIAS strobe_benchmark)
target_include_directories(strobe_benchmark INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(strobe_benchmark INTERFACE strobe_engine)

add_executable(strobe::gate IMPORTED GLOBAL)
set_target_properties(strobe::gate PROPERTIES IMPORTED_LOCATION ${CMAKE_CURRENT_SOURCE_DIR}/strobe-gate)
