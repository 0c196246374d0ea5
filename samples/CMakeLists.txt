# The top level adds scenes/, which the tests and benchmarks need even when the samples are off.
add_subdirectory(hello)
add_subdirectory(tbb)
add_subdirectory(viewer)
add_subdirectory(testbed)
add_subdirectory(games)
