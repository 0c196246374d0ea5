include(${strobe_SOURCE_DIR}/third_party/benchmark.cmake)
include(${strobe_SOURCE_DIR}/third_party/peers.cmake)
add_subdirectory(${strobe_SOURCE_DIR}/samples/command_line command_line)

add_library(strobe_bench_cases STATIC cases.cpp options.cpp)
target_include_directories(strobe_bench_cases PUBLIC .)
target_link_libraries(strobe_bench_cases PUBLIC strobe_blueprints strobe::bench benchmark::benchmark
                                         PRIVATE strobe_command_line)
target_compile_definitions(strobe_bench_cases PRIVATE
    STROBE_BENCH_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} $<CONFIG>")
strobe_set_warnings(strobe_bench_cases)

add_executable(strobe-bench main.cpp characters.cpp replays.cpp accuracy/accuracy.cpp adapters/strobe.cpp)
target_link_libraries(strobe-bench PRIVATE strobe_bench_cases strobe::diagnostics)
target_compile_definitions(strobe-bench PRIVATE STROBE_BENCH_VERSION="${strobe_VERSION}")
strobe_set_warnings(strobe-bench)
if(NOT MSVC)
    # A scene must start from the same bits on every machine.
    set_source_files_properties(accuracy/accuracy.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
endif()

add_executable(strobe-probes probes/main.cpp probes/allocations.cpp probes/creation.cpp probes/decay.cpp
                             probes/profiling.cpp probes/ray_batch.cpp probes/rollback.cpp probes/saving.cpp
                             probes/serial_share.cpp probes/shapes.cpp)
target_link_libraries(strobe-probes PRIVATE strobe_bench_cases strobe::diagnostics)
strobe_set_warnings(strobe-probes)
set_target_properties(strobe-probes PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(probes/allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(strobe-probes PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

if(TARGET strobe_compiled_panel)
    target_sources(strobe-probes PRIVATE probes/panel.cpp)
    target_link_libraries(strobe-probes PRIVATE strobe_compiled_panel)
    target_compile_definitions(strobe-probes PRIVATE STROBE_BENCH_PANEL)
else()
    message(STATUS "strobe-probes: skipping the panel. Not found: ImGui.")
endif()

# Each peer's adapter is a library of its own, so that the peer's compiler flags reach nothing else.
function(strobe_add_peer name peer_target library_type)
    if(NOT TARGET ${peer_target})
        message(STATUS "strobe-bench: ${name} is not installed, and is left out")
        return()
    endif()
    message(STATUS "strobe-bench: comparing with ${name}")
    set(adapter strobe_bench_${name})
    add_library(${adapter} ${library_type} adapters/${name}.cpp)
    # Headers only: an adapter must not be rebuilt when the engine is.
    target_include_directories(${adapter} PRIVATE . $<TARGET_PROPERTY:strobe_blueprints,INTERFACE_INCLUDE_DIRECTORIES>)
    target_link_libraries(${adapter} PRIVATE ${peer_target} Threads::Threads)
    strobe_set_warnings(${adapter})
    string(TOUPPER ${name} switch)
    target_compile_definitions(strobe-bench PRIVATE STROBE_BENCH_${switch})
    target_link_libraries(strobe-bench PRIVATE ${adapter})
endfunction()

find_package(Threads REQUIRED)
strobe_add_peer(box2d box2d::box2d STATIC)
strobe_add_peer(box3d box3d::box3d STATIC)

# Jolt's default build is optimised at link time, which takes a minute. In a shared library that happens once, not after
# each change to Strobe; with Jolt's symbols hidden, the code is as direct as in a program.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    strobe_add_peer(jolt Jolt::Jolt SHARED)
else()
    strobe_add_peer(jolt Jolt::Jolt STATIC)
endif()
if(TARGET strobe_bench_jolt AND NOT MSVC)
    target_compile_options(strobe_bench_jolt PRIVATE -fno-rtti)
    target_link_options(strobe_bench_jolt PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
endif()

add_subdirectory(${strobe_SOURCE_DIR}/samples/benchmark sample)
strobe_set_warnings(crates-bench)

add_executable(strobe-bench-oversubscription oversubscription.cpp)
target_include_directories(strobe-bench-oversubscription PRIVATE ${strobe_SOURCE_DIR}/tests)
target_link_libraries(strobe-bench-oversubscription PRIVATE strobe_blueprints Threads::Threads)
strobe_set_warnings(strobe-bench-oversubscription)
