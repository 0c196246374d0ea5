# The driver of the whole API, which the seeded tests and the libFuzzer targets share.

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX fuzz_target)
add_library(strobe_fuzz_driver STATIC ${sources})
target_link_libraries(strobe_fuzz_driver PUBLIC strobe_test_support)
strobe_set_warnings(strobe_fuzz_driver)
set_target_properties(strobe_fuzz_driver PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
if(NOT MSVC)
    # Unoptimised, it compiles quickly, and has a symbol for each function that it calls, even an inline one.
    target_compile_options(strobe_fuzz_driver PRIVATE -O0 $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endif()

foreach(name api shapes bytes)
    # Without libFuzzer, the entry point is only compiled.
    if(STROBE_FUZZ)
        add_executable(strobe-fuzz-${name} fuzz_target.cpp)
        target_link_options(strobe-fuzz-${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(strobe-fuzz-${name} OBJECT fuzz_target.cpp)
    endif()
    target_compile_definitions(strobe-fuzz-${name} PRIVATE STROBE_DRIVER=drive_${name})
    target_link_libraries(strobe-fuzz-${name} PRIVATE strobe_fuzz_driver)
    strobe_set_warnings(strobe-fuzz-${name})
endforeach()
