# Gives strobe::engine, strobe::diagnostics and strobe::panel.
include(CMakeFindDependencyMacro)
find_dependency(Threads)

include(${CMAKE_CURRENT_LIST_DIR}/strobeTargets.cmake)
