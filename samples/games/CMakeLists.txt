# Two small games. Without the window libraries they still build, and play themselves with --headless.

add_library(strobe_games STATIC common/options.cpp common/program.cpp)
target_include_directories(strobe_games PUBLIC ${strobe_SOURCE_DIR}/samples)
target_link_libraries(strobe_games PUBLIC strobe::engine PRIVATE strobe_command_line)
strobe_compile_as_sample(strobe_games)

if(TARGET strobe_viewer)
    add_library(strobe_games_window STATIC common/hud.cpp common/stats_panel.cpp)
    target_link_libraries(strobe_games_window PUBLIC strobe_games strobe_viewer strobe::diagnostics
                                              PRIVATE strobe_compiled_panel)
    target_compile_definitions(strobe_games_window PUBLIC STROBE_GAMES_HAVE_WINDOW)
    strobe_compile_as_sample(strobe_games_window)
endif()

# The sources after the name are the game's rules, which know nothing of windows.
function(strobe_add_game name)
    list(TRANSFORM ARGN PREPEND ${name}/)
    add_library(strobe_${name}_rules STATIC ${name}/walkthrough.cpp ${ARGN})
    target_link_libraries(strobe_${name}_rules PUBLIC strobe_games)
    strobe_compile_as_sample(strobe_${name}_rules)
    add_executable(strobe-${name} ${name}/main.cpp)
    target_link_libraries(strobe-${name} PRIVATE strobe_${name}_rules)
    if(TARGET strobe_games_window)
        target_sources(strobe-${name} PRIVATE ${name}/captions.cpp ${name}/controls.cpp ${name}/looks.cpp ${name}/view.cpp)
        target_link_libraries(strobe-${name} PRIVATE strobe_games_window)
    endif()
    strobe_compile_as_sample(strobe-${name})
endfunction()

strobe_add_game(platformer bridge.cpp game.cpp level.cpp saved_game.cpp)
if(NOT TARGET strobe::gltf)
    message(STATUS "Strobe: skipping the playground, which needs strobe::gltf.")
    return()
endif()
strobe_add_game(playground car.cpp dummy.cpp game.cpp gun.cpp level.cpp pond.cpp terrain.cpp yard.cpp)
target_link_libraries(strobe_playground_rules PUBLIC strobe::gltf)

# The level goes into the program, which then runs from any folder.
file(READ playground/yard.gltf bytes HEX)
string(REGEX REPLACE ".." "0x\\0," bytes "${bytes}")
file(CONFIGURE OUTPUT embedded/yard.inc CONTENT "${bytes}\n")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS playground/yard.gltf)
target_include_directories(strobe_playground_rules PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
