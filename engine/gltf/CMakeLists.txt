include(${strobe_SOURCE_DIR}/third_party/nlohmann_json.cmake)
include(${strobe_SOURCE_DIR}/third_party/tinygltf.cmake)
if(NOT STROBE_TINYGLTF_INCLUDE_DIRS)
    message(STATUS "Strobe: skipping strobe::gltf. Not found: tinygltf. On Debian, install libtinygltf-dev.")
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(strobe_gltf ${sources})
add_library(strobe::gltf ALIAS strobe_gltf)
target_include_directories(strobe_gltf PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(strobe_gltf PUBLIC strobe::engine)
strobe_set_warnings(strobe_gltf)
strobe_export_public_api(strobe_gltf GLTF)
strobe_join_by_folder(strobe_gltf)
set_property(SOURCE src/tiny_gltf.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT STROBE_INSTALL)
    set_target_properties(strobe_gltf PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# In namespaces of their own, a game's copies of the two libraries cannot replace any of their functions.
target_include_directories(strobe_gltf SYSTEM PRIVATE ${STROBE_TINYGLTF_INCLUDE_DIRS} ${STROBE_NLOHMANN_JSON_INCLUDE_DIRS})
target_compile_definitions(strobe_gltf PRIVATE tinygltf=strobe_tinygltf nlohmann=strobe_gltf_nlohmann TINYGLTF_NO_FS
                           TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE TINYGLTF_NO_EXTERNAL_IMAGE)
# Both report faults by exceptions, which `load` catches. The arithmetic is as written, as the engine's is.
if(NOT MSVC)
    target_compile_options(strobe_gltf PRIVATE -O1 -fexceptions -fno-fast-math -ffp-contract=off)
endif()
if(EMSCRIPTEN)
    target_compile_options(strobe_gltf PRIVATE -Os)
    # Without this, Emscripten links no code that catches.
    target_link_options(strobe_gltf INTERFACE -fexceptions)
endif()
