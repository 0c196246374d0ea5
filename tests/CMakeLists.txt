include(${strobe_SOURCE_DIR}/third_party/GoogleTest.cmake)

add_subdirectory(structure)

# The engine with its private functions, which a shared library hides.
if(BUILD_SHARED_LIBS)
    add_library(strobe_engine_internals STATIC $<TARGET_OBJECTS:strobe_engine>)
    target_include_directories(strobe_engine_internals PUBLIC ${strobe_SOURCE_DIR}/engine/include)
    set_target_properties(strobe_engine_internals PROPERTIES LINKER_LANGUAGE CXX)
else()
    add_library(strobe_engine_internals ALIAS strobe_engine)
endif()

# Compiles `target` as all tests are. They spend their time in the engine, and compile several times as fast unoptimised.
function(strobe_compile_as_test target)
    target_include_directories(${target} PRIVATE ${strobe_SOURCE_DIR}/tests)
    target_link_libraries(${target} PRIVATE GTest::gtest_main)
    strobe_set_warnings(${target})
    target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0 -fno-exceptions>)
endfunction()

file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(strobe_test_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
target_link_libraries(strobe_test_headers PRIVATE strobe::engine)
strobe_compile_as_test(strobe_test_headers)
target_precompile_headers(strobe_test_headers PRIVATE [["support/precompiled.hpp"]])

# One test program from every source in FOLDERS, by default the folder of that name. INTERNAL lets it include the
# engine's private headers, PREFIX goes before the names of its tests, and SLOW starts them first, so that no core is
# left idle at the end.
function(strobe_add_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "INTERNAL;SLOW" "PREFIX" "FOLDERS;LINK")
    if(arg_FOLDERS)
        list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_FOLDERS})
    else()
        file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
    endif()
    set(target strobe-test-${name})
    add_executable(${target} ${sources})
    target_link_libraries(${target} PRIVATE ${arg_LINK})
    strobe_compile_as_test(${target})
    strobe_join_by_folder(${target})
    if(arg_INTERNAL)
        strobe_use_engine_internals(${target})
        # These do their own arithmetic on the engine's vectors.
        target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-Og>)
        target_precompile_headers(${target} PRIVATE <gtest/gtest.h> [["math/precompiled.hpp"]])
    else()
        target_precompile_headers(${target} REUSE_FROM strobe_test_headers)
    endif()
    set(order "")
    if(arg_SLOW)
        set(order COST 1000)
    endif()
    if(STROBE_SANITIZE)
        # Starting a program under ASan takes longer than most tests do, so each run takes a share of them.
        foreach(shard RANGE 7)
            add_test(NAME ${name}/${shard} COMMAND ${target} --gtest_brief=1)
            set_tests_properties(${name}/${shard} PROPERTIES ${order}
                                 ENVIRONMENT "GTEST_TOTAL_SHARDS=8;GTEST_SHARD_INDEX=${shard}")
        endforeach()
    else()
        gtest_discover_tests(${target} TEST_PREFIX "${arg_PREFIX}" DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                             PROPERTIES ${order})
    endif()
    if(TARGET strobe_test_objects)
        set_property(TARGET strobe_test_objects APPEND PROPERTY OBJECTS $<TARGET_OBJECTS:${target}>)
    endif()
endfunction()

# Replaces `operator new` in the programs that link it, to count their allocations.
add_library(strobe_test_allocations OBJECT support/allocations.cpp)
target_include_directories(strobe_test_allocations PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
strobe_set_warnings(strobe_test_allocations)
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__GLIBC__ cstdlib STROBE_HAS_GLIBC)
# A sanitizer replaces malloc itself.
if(STROBE_HAS_GLIBC AND NOT STROBE_SANITIZE AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize AND NOT CMAKE_CROSSCOMPILING)
    target_compile_definitions(strobe_test_allocations PRIVATE STROBE_WATCH_MALLOC)
endif()

strobe_add_tests(diagnostics LINK strobe::diagnostics strobe_test_allocations)
# It defines macros before any header is read.
set_source_files_properties(diagnostics/windows_macros_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
include(${strobe_SOURCE_DIR}/third_party/nlohmann_json.cmake)
target_include_directories(strobe-test-diagnostics SYSTEM PRIVATE ${STROBE_NLOHMANN_JSON_INCLUDE_DIRS})

if(TARGET strobe_compiled_panel)
    strobe_add_tests(panel LINK strobe_compiled_panel)
    if(TARGET strobe_test_objects)
        set_property(TARGET strobe_test_objects APPEND PROPERTY OBJECTS $<TARGET_OBJECTS:strobe_compiled_panel>)
    endif()
else()
    message(STATUS "Strobe: skipping the panel's tests. Not found: ImGui.")
endif()

if(TARGET strobe::gltf)
    strobe_add_tests(gltf LINK strobe::gltf)
    target_include_directories(strobe-test-gltf SYSTEM PRIVATE ${STROBE_NLOHMANN_JSON_INCLUDE_DIRS})
endif()

strobe_add_tests(c FOLDERS bindings/c LINK strobe::c strobe::engine)
target_compile_definitions(strobe-test-c PRIVATE
                           $<$<TARGET_EXISTS:strobe_gltf>:STROBE_YARD="${strobe_SOURCE_DIR}/samples/games/playground/yard.gltf">)
# The npm package's tests exchange saved worlds and recordings with it.
add_executable(strobe-native-peer bindings/native_peer.cpp)
target_link_libraries(strobe-native-peer PRIVATE strobe::engine)
strobe_set_warnings(strobe-native-peer)
target_compile_options(strobe-native-peer PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)

strobe_add_tests(scenes LINK strobe_scenes)
strobe_add_tests(faults LINK strobe_scenes strobe::diagnostics)

add_subdirectory(compatibility)
add_subdirectory(determinism)
strobe_add_tests(threads PREFIX Threads/ LINK strobe::engine)
include(${strobe_SOURCE_DIR}/third_party/TBB.cmake)
if(TARGET TBB::tbb)
    strobe_add_tests(tbb LINK strobe::engine TBB::tbb)
    target_include_directories(strobe-test-tbb PRIVATE ${strobe_SOURCE_DIR}/samples)
else()
    message(STATUS "Strobe: skipping the tests with oneTBB. Not found: TBB.")
endif()

if(STROBE_BUILD_SAMPLES)
    add_subdirectory(faults/blind)
    strobe_add_tests(testbed LINK strobe_testbed_console strobe_camera)
    add_subdirectory(testbed/programs)
    strobe_add_tests(games LINK strobe_platformer_rules)
    add_subdirectory(games)
endif()
if(TARGET strobe_testbed_models)
    strobe_add_tests(models LINK strobe_testbed_models)
endif()

# What needs the engine's private headers, for tests that otherwise see only the public API.
add_library(strobe_test_support STATIC support/invariants.cpp support/file_format.cpp)
target_include_directories(strobe_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(strobe_test_support PUBLIC strobe_engine_internals)
strobe_set_warnings(strobe_test_support)
strobe_use_engine_internals(strobe_test_support)
target_compile_options(strobe_test_support PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O1>)

# engine/ mirrors the engine's source. Its lower folders are tested from inside, and the rest through the public API.
file(GLOB engine_folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} engine/*)
set(internal_folders core graph math spatial shapes collision state)
list(TRANSFORM internal_folders PREPEND engine/)
list(REMOVE_ITEM engine_folders ${internal_folders})
strobe_add_tests(internals INTERNAL FOLDERS ${internal_folders} LINK strobe_test_support)
strobe_add_tests(engine FOLDERS ${engine_folders} LINK strobe_test_support strobe_test_allocations)
target_compile_definitions(strobe-test-engine PRIVATE STROBE_FAR_WORLDS
                           STROBE_SAVED_FILES="${CMAKE_CURRENT_SOURCE_DIR}/compatibility/files")

# The same tests 10,000 km out, but for those of counts that the broad phase's coarser boxes raise there.
if(STROBE_OPTIMIZE_ALWAYS AND NOT STROBE_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
    set(left_out Counters?D.CountWhatIsThere Counters?D.Churn* Timers?D.AStallInACallback*)
    list(JOIN left_out : left_out)
    foreach(shard RANGE 3)
        add_test(NAME FarFromZero/${shard} COMMAND strobe-test-engine --gtest_brief=1 --gtest_filter=-${left_out})
        set_tests_properties(FarFromZero/${shard} PROPERTIES COST 100 ENVIRONMENT
                             "STROBE_TEST_DISTANCE=1e7;GTEST_TOTAL_SHARDS=4;GTEST_SHARD_INDEX=${shard}")
    endforeach()
endif()

add_subdirectory(fuzz/driver)
strobe_add_tests(fuzz SLOW LINK strobe_fuzz_driver)

# Other projects and scripts compile these. This target is never built: it gives scripts/lint their flags.
if(TARGET strobe_compiled_panel)
    add_library(strobe_outside_sources OBJECT EXCLUDE_FROM_ALL determinism/own_eigen.cpp gate/talkative_game.cpp
                package/game/profiled.cpp)
    target_link_libraries(strobe_outside_sources PRIVATE strobe_compiled_panel)
    target_include_directories(strobe_outside_sources SYSTEM PRIVATE ${STROBE_EIGEN_INCLUDE_DIRS})
endif()
