# Gives strobe::engine, strobe::diagnostics, strobe::panel, strobe::bench and the program strobe::gate.
include(CMakeFindDependencyMacro)
find_dependency(Threads)

include(${CMAKE_CURRENT_LIST_DIR}/strobeTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/strobeGate.cmake)
