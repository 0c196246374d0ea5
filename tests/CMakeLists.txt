include(${strobe_SOURCE_DIR}/third_party/GoogleTest.cmake)

add_subdirectory(structure)

# One test program from every source in a folder. INTERNAL lets it include the engine's private headers.
function(strobe_add_tests folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "INTERNAL" "" "LINK")
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    set(target strobe-test-${folder})
    add_executable(${target} ${sources})
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${target} PRIVATE GTest::gtest_main ${arg_LINK})
    strobe_set_warnings(${target})
    if(NOT MSVC)
        # Tests spend their time in the engine, and compile in half the time this way.
        target_compile_options(${target} PRIVATE -O1)
    endif()
    if(arg_INTERNAL)
        strobe_use_engine_internals(${target})
    endif()
    gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

strobe_add_tests(diagnostics LINK strobe::diagnostics)

include(${strobe_SOURCE_DIR}/third_party/ImGui.cmake)
if(TARGET strobe_third_party_imgui)
    strobe_add_tests(panel LINK strobe::panel strobe_third_party_imgui)
else()
    message(STATUS "Strobe: skipping the panel's tests. Not found: ImGui.")
endif()

strobe_add_tests(scenes LINK strobe_scenes)

if(STROBE_BUILD_SAMPLES)
    strobe_add_tests(testbed LINK strobe_testbed_console strobe_camera)
    add_subdirectory(testbed/programs)
endif()
strobe_add_tests(math INTERNAL LINK strobe::engine)
strobe_add_tests(geometry INTERNAL LINK strobe::engine)
strobe_add_tests(collision INTERNAL LINK strobe::engine)

# The validator of a world's private state, for tests that otherwise see only the public API.
add_library(strobe_test_support STATIC support/invariants.cpp)
target_include_directories(strobe_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(strobe_test_support PUBLIC strobe::engine)
strobe_set_warnings(strobe_test_support)
strobe_use_engine_internals(strobe_test_support)
if(NOT MSVC)
    target_compile_options(strobe_test_support PRIVATE -O1)
endif()
strobe_add_tests(core INTERNAL LINK strobe::engine)
strobe_add_tests(world LINK strobe_test_support)
strobe_add_tests(events LINK strobe_test_support)
