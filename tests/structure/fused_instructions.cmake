# Checks that the x86-64 code in OBJECT fuses no product with a sum, which would change its bits.
#
# The recorded hashes show the same, but only on a processor that can run the code.
cmake_minimum_required(VERSION 3.25)

execute_process(COMMAND ${OBJDUMP} --disassemble --no-show-raw-insn ${OBJECT} OUTPUT_VARIABLE code
                COMMAND_ERROR_IS_FATAL ANY)
if(code MATCHES "\t(vfn?m(add|sub)[a-z0-9]*)")
    message(FATAL_ERROR "${CMAKE_MATCH_1} is a fused instruction, in ${OBJECT}")
endif()
