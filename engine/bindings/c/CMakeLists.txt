# scripts/bindings writes include/ and generated/. They are committed, so building needs no generator.
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp generated/*.cpp)
if(NOT TARGET strobe_gltf OR EMSCRIPTEN)
    list(FILTER sources EXCLUDE REGEX "/gltf\\.cpp$")
endif()

# The npm package is linked from these too.
add_library(strobe_c_objects OBJECT EXCLUDE_FROM_ALL ${sources})
target_include_directories(strobe_c_objects PUBLIC include extras src generated ../../gltf/include PRIVATE ../../src)
target_link_libraries(strobe_c_objects PUBLIC strobe::diagnostics)
target_compile_definitions(strobe_c_objects PRIVATE $<$<NOT:$<BOOL:${EMSCRIPTEN}>>:STROBE_BUILDING_SHARED_C>)
strobe_set_warnings(strobe_c_objects)
set_target_properties(strobe_c_objects PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
if(NOT MSVC)
    # Lists of plain structs are read in place, as their C++ twins. These only pass calls on, so -O1 does.
    target_compile_options(strobe_c_objects PUBLIC -fno-strict-aliasing -fno-exceptions
                           PRIVATE $<IF:$<BOOL:${EMSCRIPTEN}>,-Oz,-O1>)
endif()
if(EMSCRIPTEN)
    return()
endif()
set_target_properties(strobe_c_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)

# One file with all of Strobe in it, for other languages to load.
add_library(strobe_c SHARED)
add_library(strobe::c ALIAS strobe_c)
foreach(part c_objects engine diagnostics gltf)
    if(TARGET strobe_${part})
        target_sources(strobe_c PRIVATE $<TARGET_OBJECTS:strobe_${part}>)
    endif()
endforeach()
target_include_directories(strobe_c INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
find_package(Threads REQUIRED)
target_link_libraries(strobe_c PRIVATE Threads::Threads)
# Defs gain fields, so the binary interface holds within a minor version only.
set_target_properties(strobe_c PROPERTIES OUTPUT_NAME strobe LINKER_LANGUAGE CXX
                      VERSION ${strobe_VERSION} SOVERSION ${strobe_VERSION_MAJOR}.${strobe_VERSION_MINOR})
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(strobe_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    set_target_properties(strobe_c PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
if(NOT STROBE_INSTALL)
    set_target_properties(strobe_c PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
