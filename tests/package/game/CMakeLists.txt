# A game that knows nothing of Strobe's build. ../check copies it out of the checkout, with the smallest samples.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)
enable_testing()

if(STROBE_FOLDER)
    # FetchContent builds beside the source too, so a compiler cache can share the objects.
    add_subdirectory(${STROBE_FOLDER} ${STROBE_FOLDER}-build)
elseif(STROBE_URL)
    include(FetchContent)
    FetchContent_Declare(strobe GIT_REPOSITORY ${STROBE_URL} GIT_TAG main)
    FetchContent_MakeAvailable(strobe)
else()
    find_package(strobe 0.1 REQUIRED)
endif()

file(GLOB samples hello/*.cpp)
foreach(sample IN LISTS samples)
    cmake_path(GET sample STEM name)
    add_executable(game_${name} ${sample})
    target_link_libraries(game_${name} PRIVATE strobe::engine)
    add_test(NAME ${name} COMMAND game_${name})
endforeach()

find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
add_executable(game_profiled profiled.cpp)
target_link_libraries(game_profiled PRIVATE strobe::engine strobe::diagnostics strobe::panel PkgConfig::imgui)
add_test(NAME profiled COMMAND game_profiled)

add_subdirectory(benchmark)

# Never built: it shows the flags that the game would have without Strobe.
add_library(control OBJECT EXCLUDE_FROM_ALL profiled.cpp)
target_compile_features(control PRIVATE cxx_std_20)
