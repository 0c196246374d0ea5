# The option parser of the testbed, the games and the benchmarks. Include "command_line/parser.hpp".
add_library(strobe_command_line STATIC suggestion.cpp)
target_include_directories(strobe_command_line PUBLIC ${strobe_SOURCE_DIR}/samples)
target_link_libraries(strobe_command_line PUBLIC strobe::engine)
strobe_set_warnings(strobe_command_line)
if(EMSCRIPTEN)  # A page has no options, but it does suggest a name.
    return()
endif()

include(${strobe_SOURCE_DIR}/third_party/CLI11.cmake)
target_sources(strobe_command_line PRIVATE flags.cpp parser.cpp)
target_link_libraries(strobe_command_line PRIVATE CLI11::CLI11)
# CLI11 takes several times as long to compile when it is optimised, and runs only at start-up.
target_compile_options(strobe_command_line PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
set_target_properties(strobe_command_line PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
