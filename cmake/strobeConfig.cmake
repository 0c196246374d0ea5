# Gives strobe::engine, strobe::diagnostics, strobe::panel, strobe::c, strobe::bench and the program strobe::gate. It also
# gives strobe::gltf, if tinygltf was there when Strobe was built.
include(CMakeFindDependencyMacro)
find_dependency(Threads)

include(${CMAKE_CURRENT_LIST_DIR}/strobeTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/strobeGate.cmake)
