# The toolchain of the `web` preset: Emscripten, and the libraries that scripts/web-tools.sh gathers for it.
if(NOT IS_DIRECTORY "$ENV{STROBE_WEB_TOOLS}")
    message(FATAL_ERROR "The web preset needs the tools that scripts/web installs. Run: scripts/web build")
endif()
include($ENV{STROBE_WEB_TOOLS}/emscripten/lib/emscripten-4.0.9/cmake/Modules/Platform/Emscripten.cmake)
set(STROBE_WEB_LIBRARIES $ENV{STROBE_WEB_TOOLS}/libraries)
list(APPEND CMAKE_FIND_ROOT_PATH ${STROBE_WEB_LIBRARIES})
