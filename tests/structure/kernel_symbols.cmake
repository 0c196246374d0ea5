# Checks that no code in OBJECT, which is for the instruction set SET, can run unless it was chosen.
#
# The linker keeps one copy of each inline function. If it kept this file's, baseline code would run its instructions on
# a processor without them. A function that has SET in its name, or in its template arguments, has no other copy.
cmake_minimum_required(VERSION 3.25)

execute_process(COMMAND ${NM} --defined-only --demangle ${OBJECT} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "Avx" "avx" symbols "${symbols}")
if(NOT symbols MATCHES "${SET}")
    message(FATAL_ERROR "'${OBJECT}' holds no ${SET} kernels")
endif()

# Brackets would confuse CMake's lists.
string(REGEX REPLACE "[][;]" "_" symbols "${symbols}")
string(REGEX MATCHALL " W [^\n]*" faults "${symbols}")
list(FILTER faults EXCLUDE REGEX "${SET}")
# A static initialiser runs on every processor.
string(REGEX MATCHALL " t _GLOBAL__sub_I[^\n]*" initialisers "${symbols}")
list(APPEND faults ${initialisers})

if(faults)
    list(JOIN faults "\n" faults)
    message(FATAL_ERROR "Baseline code could run these functions of ${OBJECT}:\n${faults}")
endif()
