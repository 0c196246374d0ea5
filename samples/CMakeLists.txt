# The top level adds scenes/, which the tests and benchmarks need even when the samples are off.
if(NOT STROBE_BUILD_BENCHMARKS)  # They have added it already.
    add_subdirectory(command_line)
endif()
add_subdirectory(hello)
add_subdirectory(late_joiner)
add_subdirectory(tbb)
add_subdirectory(viewer)
add_subdirectory(testbed)
add_subdirectory(games)
