# The scenes that the testbed, the tests and the benchmarks share. Include them as "scenes/blueprint.hpp".
file(GLOB sources CONFIGURE_DEPENDS *.cpp)

add_library(strobe_scenes STATIC ${sources})
target_include_directories(strobe_scenes PUBLIC ${strobe_SOURCE_DIR}/samples)
target_link_libraries(strobe_scenes PUBLIC strobe::engine)
strobe_set_warnings(strobe_scenes)
if(NOT MSVC)
    # A scene must start from the same bits on every machine.
    target_compile_options(strobe_scenes PRIVATE -ffp-contract=off)
endif()
