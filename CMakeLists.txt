cmake_minimum_required(VERSION 3.25)
project(strobe VERSION 0.0.1 LANGUAGES CXX DESCRIPTION "A 2D and 3D rigid-body physics engine with profiling built in")

option(STROBE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(STROBE_BUILD_SAMPLES "Build the samples and the testbed" ${PROJECT_IS_TOP_LEVEL})
option(STROBE_BUILD_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(STROBE_WARNINGS_AS_ERRORS "Fail the build on a warning in Strobe's own code" OFF)
option(STROBE_OPTIMIZE_ALWAYS "Optimise the engine in Debug builds too" ON)

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

include(cmake/CompileOptions.cmake)
include(third_party/Eigen.cmake)
include(third_party/xsimd.cmake)

add_subdirectory(engine)
add_subdirectory(diagnostics)

if(STROBE_BUILD_TESTS OR STROBE_BUILD_SAMPLES OR STROBE_BUILD_BENCHMARKS)
    add_subdirectory(samples/scenes)
endif()
if(STROBE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
