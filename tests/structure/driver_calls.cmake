# Checks that DRIVER, which is built from FOLDER, calls every public function that LIBRARY defines, in each dimension and
# overload.
#
# The driver is compiled without inlining, so each function that it calls is among its symbols.
cmake_minimum_required(VERSION 3.25)

# Sets `variable` to the public functions that nm lists for `files` with a type letter in `types`.
function(read_functions variable types files)
    execute_process(COMMAND ${NM} --demangle ${files} OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
    # Brackets would confuse CMake's lists.
    string(REGEX REPLACE "[][;]" "_" listing "${listing}")
    # An id's tag is the one internal name that a public function may have in its signature.
    string(REGEX REPLACE "strobe::detail::([A-Za-z]+Tag>)" "\\1" listing "${listing}")
    # A function template's name comes after the type that it returns.
    string(REGEX MATCHALL " [${types}] (strobe::Id<[A-Za-z:]+> )?strobe::[^\n]+" functions "${listing}")
    list(TRANSFORM functions REPLACE "^ . " "")
    list(FILTER functions EXCLUDE REGEX "::detail::|lambda|\\$_|^[^(]*[*&>] (std|__gnu_cxx)::|^[^(<]* std::")
    list(REMOVE_DUPLICATES functions)
    set(${variable} ${functions} PARENT_SCOPE)
endfunction()

read_functions(missed TW "${LIBRARY}")
list(LENGTH missed count)
read_functions(called UW "${DRIVER}")
list(REMOVE_ITEM missed ${called} "")
# Private members, which only the public ones call, and a move constructor that the compiler writes.
set(private "Deleter::operator\\(\\)" storage scale_by ones Diagnostic::Diagnostic Diagnostic::newest copy_from
            publish_steps add_step_diagnostics extend_captures capture limit_for begin_of_next Difference::Difference)
list(JOIN private | private)
list(FILTER missed EXCLUDE REGEX "::(${private})\\(")

if(missed OR count EQUAL 0)
    list(JOIN missed "\n " missed)
    message(FATAL_ERROR "Add calls of these to ${FOLDER}:\n ${missed}")
endif()
message(STATUS "The driver calls all ${count} public functions")
