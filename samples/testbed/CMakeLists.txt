# All that the testbed does without a window.
add_library(strobe_testbed_console STATIC inspection.cpp saved_files.cpp search.cpp waves.cpp)
if(NOT EMSCRIPTEN)
    target_sources(strobe_testbed_console PRIVATE options.cpp report.cpp)
endif()
target_link_libraries(strobe_testbed_console PUBLIC strobe_scenes strobe::diagnostics PRIVATE strobe_command_line)
strobe_compile_as_sample(strobe_testbed_console)

include(${strobe_SOURCE_DIR}/third_party/tinyobjloader.cmake)
if(NOT TARGET strobe_third_party_tinyobjloader)
    message(STATUS "Strobe: skipping the testbed. Not found: tinyobjloader. On Debian, install libtinyobjloader-dev.")
    return()
endif()
if(NOT TARGET strobe::gltf)
    message(STATUS "Strobe: skipping the testbed, which needs strobe::gltf.")
    return()
endif()
add_library(strobe_testbed_models STATIC asset_scene.cpp model_scene.cpp obj.cpp obj_text.cpp triangulate.cpp)
target_link_libraries(strobe_testbed_models PUBLIC strobe_scenes
                      PRIVATE strobe::gltf strobe_testbed_console strobe_third_party_tinyobjloader)
strobe_compile_as_sample(strobe_testbed_models)

if(TARGET strobe_viewer)
    add_executable(strobe-testbed app.cpp captions.cpp frame_plots.cpp keys.cpp panel_place.cpp session.cpp sidebar.cpp
                                  watch.cpp)
    if(EMSCRIPTEN)
        include(web/Site.cmake)
    else()
        target_sources(strobe-testbed PRIVATE main.cpp)
    endif()
    target_link_libraries(strobe-testbed PRIVATE strobe_testbed_console strobe_testbed_models strobe_viewer
                                                 strobe_compiled_panel)
    strobe_compile_as_sample(strobe-testbed)
endif()
