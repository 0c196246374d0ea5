# The tests that are compiled to WebAssembly, and run under Node with the machine's own files.
include(${strobe_SOURCE_DIR}/third_party/GoogleTest.cmake)
set(tests ${strobe_SOURCE_DIR}/tests)
# The linker's optimiser is slow, and changes no result. The npm package's tests cover what it makes.
add_link_options(-O1 -sASSERTIONS=0 -sNODERAWFS -sEXIT_RUNTIME)

add_subdirectory(${tests}/determinism determinism)

# Saved worlds and recordings, whole and damaged, where `size_t` has 32 bits.
add_executable(strobe-test-files ${tests}/engine/persist/bytes_test.cpp ${tests}/engine/persist/recording_test.cpp
               ${tests}/engine/persist/stored_files_test.cpp ${tests}/support/file_format.cpp ${tests}/support/invariants.cpp)
target_include_directories(strobe-test-files PRIVATE ${tests})
target_link_libraries(strobe-test-files PRIVATE strobe::engine GTest::gtest_main)
target_compile_definitions(strobe-test-files PRIVATE STROBE_SAVED_FILES="${tests}/compatibility/files")
target_compile_options(strobe-test-files PRIVATE -O0 -fno-exceptions)
strobe_set_warnings(strobe-test-files)
strobe_use_engine_internals(strobe-test-files)
strobe_join_by_folder(strobe-test-files)

# Node would take a .js file in the checkout for an ES module.
set_target_properties(strobe-determinism strobe-test-files PROPERTIES SUFFIX .cjs)
