include(${strobe_SOURCE_DIR}/third_party/nlohmann_json.cmake)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)

add_library(strobe_diagnostics ${sources})
add_library(strobe::diagnostics ALIAS strobe_diagnostics)
target_include_directories(strobe_diagnostics PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(strobe_diagnostics PUBLIC strobe_engine)
# In a namespace of its own, a game's copy of nlohmann/json cannot replace any of its functions.
target_include_directories(strobe_diagnostics SYSTEM PRIVATE ${STROBE_NLOHMANN_JSON_INCLUDE_DIRS})
target_compile_definitions(strobe_diagnostics PRIVATE nlohmann=strobe_nlohmann)
strobe_set_warnings(strobe_diagnostics)
strobe_optimize(strobe_diagnostics)
strobe_export_public_api(strobe_diagnostics DIAGNOSTICS)
strobe_join_by_folder(strobe_diagnostics)
if(NOT MSVC)
    # A game's -ffast-math would remove the checks for NaN.
    target_compile_options(strobe_diagnostics PRIVATE -fno-exceptions -fno-fast-math)
endif()
if(EMSCRIPTEN)
    target_compile_options(strobe_diagnostics PRIVATE -Oz)
endif()

# Dear ImGui has no stable ABI, so the panel is compiled as part of whichever target links it, with that target's imgui.h.
add_library(strobe_panel INTERFACE)
add_library(strobe::panel ALIAS strobe_panel)
target_link_libraries(strobe_panel INTERFACE strobe_diagnostics)
file(GLOB panel_sources CONFIGURE_DEPENDS panel/*.cpp)
foreach(source IN LISTS panel_sources)
    target_sources(strobe_panel INTERFACE $<BUILD_INTERFACE:${source}>)
endforeach()

# Strobe's own programs all use the same ImGui, so they share one build of the panel.
if(STROBE_BUILD_TESTS OR STROBE_BUILD_SAMPLES OR STROBE_BUILD_BENCHMARKS)
    include(${strobe_SOURCE_DIR}/third_party/ImGui.cmake)
endif()
if(TARGET strobe_third_party_imgui)
    add_library(strobe_compiled_panel STATIC)
    target_link_libraries(strobe_compiled_panel PUBLIC strobe_diagnostics strobe_third_party_imgui PRIVATE strobe_panel)
    strobe_set_warnings(strobe_compiled_panel)
    set_target_properties(strobe_compiled_panel PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    target_compile_options(strobe_compiled_panel PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endif()
