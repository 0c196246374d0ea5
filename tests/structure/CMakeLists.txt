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
strobe_add_script_test(AWrongIncludeIsCaughtInEveryFolder planted_includes.cmake -DWORK=${planted}/engine)

strobe_add_script_test(NoTwoModulesIncludeEachOther module_cycles.cmake -DENGINE=${strobe_SOURCE_DIR}/engine)
file(CONFIGURE OUTPUT ${planted}/cycle/src/first.cpp CONTENT "#include \"second.hpp\"\n")
file(CONFIGURE OUTPUT ${planted}/cycle/src/second.hpp CONTENT "#include \"first.hpp\"\n")
strobe_add_script_test(ACycleOfModulesIsCaught module_cycles.cmake -DENGINE=${planted}/cycle EXPECT_ERROR "first, second")

# Without full optimisation the compiler leaves small library functions out of line, and the rule cannot hold.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND STROBE_OPTIMIZE_ALWAYS
   AND NOT STROBE_SANITIZE)
    foreach(set avx2 avx512)
        foreach(unit kernels_${set} joint_kernels_${set})
            set(object $<FILTER:$<TARGET_OBJECTS:strobe_engine>,INCLUDE,/${unit}>)
            strobe_add_script_test(AvxCodeCannotReplaceBaselineCode/${unit} kernel_symbols.cmake -DNM=${CMAKE_NM}
                                   -DSET=${set} -DOBJECT=${object})
            strobe_add_script_test(NoInstructionIsFused/${unit} fused_instructions.cmake -DOBJDUMP=${CMAKE_OBJDUMP}
                                   -DOBJECT=${object})
        endforeach()
    endforeach()

    file(CONFIGURE OUTPUT ${planted}/shared.cpp CONTENT [[
inline void shared() { asm("vfmadd231ps %ymm0, %ymm1, %ymm2"); }
auto* avx2_table = shared;
]])
    add_library(strobe_planted_kernel OBJECT ${planted}/shared.cpp)
    strobe_add_script_test(ASharedInlineFunctionIsCaught kernel_symbols.cmake -DNM=${CMAKE_NM} -DSET=avx2
                           -DOBJECT=$<TARGET_OBJECTS:strobe_planted_kernel> EXPECT_ERROR "W shared")
    strobe_add_script_test(AFusedInstructionIsCaught fused_instructions.cmake -DOBJDUMP=${CMAKE_OBJDUMP}
                           -DOBJECT=$<TARGET_OBJECTS:strobe_planted_kernel> EXPECT_ERROR "vfmadd231ps")
endif()

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()

# Checks the exports of `library`, which has the objects of `target`, against the calls that the tests make.
function(strobe_add_export_test name library target headers callers)
    add_test(NAME Structure.${name}
             COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:${library}> -DHEADERS=${headers}
                     "-DOBJECTS=$<TARGET_OBJECTS:${target}>" "-DCALLERS=${callers}"
                     -P ${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake)
endfunction()

# `strobe_add_tests` adds each program's objects to the property.
add_library(strobe_test_objects INTERFACE)
foreach(name engine diagnostics)
    set(library strobe_${name})
    if(NOT BUILD_SHARED_LIBS)
        # The objects are the same either way, so this costs only a link.
        set(library strobe_${name}_as_shared)
        add_library(${library} SHARED $<TARGET_OBJECTS:strobe_${name}>)
        set_target_properties(${library} PROPERTIES LINKER_LANGUAGE CXX)
        strobe_export_public_api(${library} NONE)
    endif()
    strobe_add_export_test(OnlyThePublicApiIsExported/${name} ${library} strobe_${name} ${strobe_SOURCE_DIR}/${name}/include
                           $<GENEX_EVAL:$<TARGET_PROPERTY:strobe_test_objects,OBJECTS>>)
endforeach()

file(CONFIGURE OUTPUT ${planted}/api/api.hpp CONTENT [[
namespace strobe {
void forgotten();
template <int D>
struct Unmarked { static void call(); };
}
]])
file(CONFIGURE OUTPUT ${planted}/api/library.cpp CONTENT [[
#include "api.hpp"
namespace strobe {
void forgotten() {}
template <int D> void Unmarked<D>::call() {}
template struct Unmarked<2>;
namespace detail { __attribute__((visibility("default"))) void leaked() {} }
}
]])
file(CONFIGURE OUTPUT ${planted}/api/caller.cpp CONTENT "#include \"api.hpp\"\nauto* call = strobe::Unmarked<2>::call;\n")
add_library(strobe_planted_library SHARED ${planted}/api/library.cpp)
add_library(strobe_planted_caller OBJECT ${planted}/api/caller.cpp)
strobe_export_public_api(strobe_planted_library NONE)
strobe_add_export_test(WrongExportsAreCaught strobe_planted_library strobe_planted_library ${planted}/api
                       $<TARGET_OBJECTS:strobe_planted_caller>)
set_tests_properties(Structure.WrongExportsAreCaught PROPERTIES PASS_REGULAR_EXPRESSION
                     "CMake Error.*internal [^ ]*leaked.*public [^ ]*forgotten.*public [^ ]*Unmarked")

# An unoptimised engine also defines every small inline function that it uses itself.
if(STROBE_OPTIMIZE_ALWAYS OR (STROBE_QUICK_COMPILE AND NOT STROBE_SANITIZE))
    strobe_add_script_test(TheFuzzDriverCallsEveryPublicFunction driver_calls.cmake -DNM=${CMAKE_NM}
                           -DFOLDER=tests/fuzz/driver -DLIBRARY=$<TARGET_FILE:strobe_engine>
                           -DDRIVER=$<TARGET_FILE:strobe_fuzz_driver>)
endif()
strobe_add_script_test(AFunctionThatTheDriverMissesIsCaught driver_calls.cmake -DNM=${CMAKE_NM} -DFOLDER=tests/fuzz/driver
                       -DLIBRARY=$<TARGET_OBJECTS:strobe_planted_library> -DDRIVER=$<TARGET_OBJECTS:strobe_planted_caller>
                       EXPECT_ERROR "driver:[ \n]*strobe::forgotten\\(\\)[ \n]*$")
