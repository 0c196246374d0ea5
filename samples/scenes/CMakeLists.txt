# The scenes that the testbed, the tests and the benchmarks share. Include them as "scenes/blueprint.hpp".
# The benchmarks need only the blueprints, and the gate builds them for each revision.
set(blueprint_sources benchmark_scenes.cpp blueprint.cpp quality.cpp)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(REMOVE_ITEM sources ${blueprint_sources})

add_library(strobe_blueprints STATIC ${blueprint_sources})
target_include_directories(strobe_blueprints PUBLIC ${strobe_SOURCE_DIR}/samples)
target_link_libraries(strobe_blueprints PUBLIC strobe::engine)
add_library(strobe_scenes STATIC ${sources})
target_link_libraries(strobe_scenes PUBLIC strobe_blueprints)

foreach(target strobe_blueprints strobe_scenes)
    strobe_compile_as_sample(${target})
    if(NOT MSVC)
        # A scene must start from the same bits on every machine.
        target_compile_options(${target} PRIVATE -ffp-contract=off)
    endif()
endforeach()
