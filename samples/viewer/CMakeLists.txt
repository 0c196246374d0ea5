# A window, a camera and a renderer for the testbed and any sample that shows a world. Include "viewer/window.hpp".

# The camera needs no graphics library, so it is built and tested everywhere.
add_library(strobe_camera STATIC camera.cpp)
target_include_directories(strobe_camera PUBLIC ${strobe_SOURCE_DIR}/samples)
target_link_libraries(strobe_camera PUBLIC strobe::engine)
strobe_compile_as_sample(strobe_camera)

set(sources batch.cpp gl.cpp models.cpp renderer.cpp theme.cpp window.cpp)
if(EMSCRIPTEN)
    add_library(strobe_viewer STATIC ${sources} web/canvas_window.cpp web/page_events.cpp)
    target_link_libraries(strobe_viewer PUBLIC strobe_camera strobe_third_party_imgui)
    # The font goes where the theme looks for it.
    set(font /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf)
    target_link_options(strobe_viewer INTERFACE -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 --embed-file=${font}@${font})
    strobe_compile_as_sample(strobe_viewer)
    return()
endif()

set(missing "")
foreach(library GLFW OpenGL ImGui stb)
    include(${strobe_SOURCE_DIR}/third_party/${library}.cmake)
    string(TOLOWER strobe_third_party_${library} target)
    if(NOT TARGET ${target})
        list(APPEND missing ${library})
    endif()
endforeach()
if(missing)
    list(JOIN missing ", " missing)
    message(STATUS "Strobe: skipping the testbed. Not found: ${missing}. On Debian, install pkgconf, libglfw3-dev, "
                   "libgl-dev, libimgui-dev and libstb-dev.")
    return()
endif()

add_library(strobe_viewer STATIC ${sources} desktop_window.cpp image.cpp)
target_link_libraries(strobe_viewer
                      PUBLIC strobe_camera strobe_third_party_imgui strobe_third_party_glfw strobe_third_party_opengl
                      PRIVATE strobe_third_party_stb ${CMAKE_DL_LIBS})
strobe_compile_as_sample(strobe_viewer)
