# Rules about the engine's files rather than its behaviour. Each check is also shown a planted fault.

function(strobe_add_script_test name script)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "EXPECT_ERROR" "")
    add_test(NAME Structure.${name}
             COMMAND ${CMAKE_COMMAND} ${arg_UNPARSED_ARGUMENTS} -P ${CMAKE_CURRENT_SOURCE_DIR}/${script})
    if(arg_EXPECT_ERROR)
        set_tests_properties(Structure.${name} PROPERTIES PASS_REGULAR_EXPRESSION "CMake Error.*${arg_EXPECT_ERROR}")
    endif()
endfunction()

strobe_add_script_test(FoldersIncludeOnlyThoseBeforeThem include_order.cmake -DENGINE=${strobe_SOURCE_DIR}/engine)

set(planted ${CMAKE_CURRENT_BINARY_DIR}/planted)
file(CONFIGURE OUTPUT ${planted}/src/solver/upward.cpp CONTENT "#include \"world/simulation.hpp\"\n")
strobe_add_script_test(AnUpwardIncludeIsCaught include_order.cmake -DENGINE=${planted}
                       EXPECT_ERROR "src/solver/upward.cpp includes world/simulation.hpp")

# Without full optimisation the compiler leaves small library functions out of line, and the rule cannot hold.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND STROBE_OPTIMIZE_ALWAYS
   AND NOT STROBE_SANITIZE)
    strobe_add_script_test(Avx2CodeCannotReplaceBaselineCode kernel_symbols.cmake -DNM=${CMAKE_NM}
                           -DOBJECT=$<FILTER:$<TARGET_OBJECTS:strobe_engine>,INCLUDE,/kernels_avx2>)
    strobe_add_script_test(Avx2JointCodeCannotReplaceBaselineCode kernel_symbols.cmake -DNM=${CMAKE_NM}
                           -DOBJECT=$<FILTER:$<TARGET_OBJECTS:strobe_engine>,INCLUDE,joint_kernels_avx2>)

    file(CONFIGURE OUTPUT ${planted}/shared.cpp CONTENT "inline void shared() {}\nauto* avx2_table = shared;\n")
    add_library(strobe_planted_kernel OBJECT ${planted}/shared.cpp)
    strobe_add_script_test(ASharedInlineFunctionIsCaught kernel_symbols.cmake -DNM=${CMAKE_NM}
                           -DOBJECT=$<TARGET_OBJECTS:strobe_planted_kernel> EXPECT_ERROR "W shared")
endif()
