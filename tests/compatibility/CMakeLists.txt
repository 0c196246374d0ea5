# A program for each release's folder. README.md has the rules.

include(${strobe_SOURCE_DIR}/third_party/ImGui.cmake)
file(GLOB releases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} [0-9]*)
if(STROBE_BUILD_BENCHMARKS)
    include(${strobe_SOURCE_DIR}/third_party/benchmark.cmake)
endif()

set(objects "")
foreach(release IN LISTS releases)
    set(target strobe-compatibility-${release})
    file(GLOB sources CONFIGURE_DEPENDS ${release}/*.cpp)
    add_executable(${target} main.cpp ${sources})
    target_link_libraries(${target} PRIVATE strobe::engine strobe::diagnostics)
    strobe_set_warnings(${target})
    # One unoptimised unit compiles soonest, and has a symbol for each function that it calls.
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0> $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    list(APPEND objects $<TARGET_OBJECTS:${target}>)

    if(NOT TARGET strobe_third_party_imgui)
        set_source_files_properties(${release}/panel.cpp PROPERTIES HEADER_FILE_ONLY ON)
    elseif(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${release}/panel.cpp)
        target_link_libraries(${target} PRIVATE strobe::panel strobe_third_party_imgui)
    endif()
    if(TARGET strobe::gltf)
        target_link_libraries(${target} PRIVATE strobe::gltf)
    else()
        set_source_files_properties(${release}/gltf.cpp PROPERTIES HEADER_FILE_ONLY ON)
    endif()
    if(STROBE_BUILD_BENCHMARKS)
        target_link_libraries(${target} PRIVATE strobe::bench benchmark::benchmark)
    else()
        set_source_files_properties(${release}/bench.cpp PROPERTIES HEADER_FILE_ONLY ON)
    endif()
    add_test(NAME Compatibility.${release}.Api COMMAND ${target})

    set(flags ${CMAKE_CURRENT_SOURCE_DIR}/${release}/programs.sh)
    if(EXISTS ${flags} AND TARGET strobe-testbed)
        add_test(NAME Compatibility.${release}.Testbed COMMAND bash ${flags} testbed $<TARGET_FILE:strobe-testbed>)
    endif()
    if(EXISTS ${flags} AND STROBE_BUILD_BENCHMARKS)
        add_test(NAME Compatibility.${release}.Bench COMMAND bash ${flags} bench $<TARGET_FILE:strobe-bench>)
        add_test(NAME Compatibility.${release}.Gate
                 COMMAND bash ${flags} gate $<TARGET_FILE:strobe::gate> $<TARGET_FILE:crates-bench>)
    endif()
endforeach()

add_test(NAME Compatibility.AFailedCheckIsCaught COMMAND strobe-compatibility-0.1 --plant-a-failure)
set_tests_properties(Compatibility.AFailedCheckIsCaught PROPERTIES WILL_FAIL ON)

function(strobe_add_compatibility_script name script)
    add_test(NAME Compatibility.${name} COMMAND ${CMAKE_COMMAND} ${ARGN} -P ${CMAKE_CURRENT_SOURCE_DIR}/${script})
endfunction()

strobe_add_compatibility_script(ReleasedUsesAreUnchanged frozen.cmake -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}
                                -DVERSION=${strobe_VERSION})
set(planted ${CMAKE_CURRENT_BINARY_DIR}/planted)
file(CONFIGURE OUTPUT ${planted}/0.1/edited.cpp CONTENT "")
file(CONFIGURE OUTPUT ${planted}/0.1/SHA256SUMS CONTENT "0  edited.cpp\n0  removed.cpp\n")
strobe_add_compatibility_script(AChangedUseIsCaught frozen.cmake -DFOLDER=${planted} -DVERSION=0.2.0)
set_tests_properties(Compatibility.AChangedUseIsCaught PROPERTIES PASS_REGULAR_EXPRESSION
                     "CMake Error.*0.2 is missing.*edited.cpp is not as released.*removed.cpp is missing")

if(STROBE_INSTALL)
    strobe_add_compatibility_script(ThePackageStandsInForEarlierReleases package_version.cmake
                                    -DFILE=${strobe_BINARY_DIR}/strobeConfigVersion.cmake -DVERSION=${strobe_VERSION})
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    foreach(name engine diagnostics)
        # Only a shared library tells what is exported. ../structure links one if the build has none.
        set(library strobe_${name})
        if(NOT BUILD_SHARED_LIBS)
            set(library strobe_${name}_as_shared)
        endif()
        add_test(NAME Compatibility.EveryExportedFunctionIsCalled/${name}
                 COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:${library}> "-DDRIVER=${objects}"
                         -DFOLDER=tests/compatibility -P ${strobe_SOURCE_DIR}/tests/structure/driver_calls.cmake)
    endforeach()
endif()
