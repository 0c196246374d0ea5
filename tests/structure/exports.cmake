# Checks that the shared library LIBRARY exports its public API and nothing else, and lists its exports in LIBRARY.txt.
#
# OBJECTS are what it was linked from, HEADERS is the folder of its public headers, and CALLERS are objects that use it.
cmake_minimum_required(VERSION 3.25)

# Sets `variable` to the mangled names that nm, given the other arguments, lists with a type letter in `types`.
function(read_symbols variable types)
    execute_process(COMMAND ${NM} ${ARGN} OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL " [${types}] [^\n]+" symbols "${listing}")
    list(TRANSFORM symbols REPLACE "^ . " "")
    list(REMOVE_DUPLICATES symbols)
    set(${variable} ${symbols} PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE files ${HEADERS}/*.hpp)
foreach(file IN LISTS files)
    file(READ ${file} text)
    string(APPEND declarations "${text}")
endforeach()

# Whether `symbol` is a function, or belongs to a class, that the public headers declare. The panel is compiled in the
# game and calls into `diagnostics::detail`, so only the engine's `detail` is private as a whole.
function(is_public result symbol)
    set(${result} FALSE PARENT_SCOPE)
    if(symbol MATCHES "^_Z(T[VIS])?NK?[RO]?6strobe(11diagnostics(6detail)?)?([0-9]+)(.*)")
        string(SUBSTRING ${CMAKE_MATCH_5} 0 ${CMAKE_MATCH_4} name)
        if(declarations MATCHES "\n(class|struct) ([A-Z_]+ )?${name}[ <]|\n[^ /\n][^\n]* ${name}\\(")
            set(${result} TRUE PARENT_SCOPE)
        endif()
    endif()
endfunction()

# CMake lists a precompiled header among a target's objects.
list(FILTER OBJECTS INCLUDE REGEX "\\.o$")
list(FILTER CALLERS INCLUDE REGEX "\\.o$")

execute_process(COMMAND ${NM} --dynamic --defined-only --demangle ${LIBRARY} OUTPUT_FILE ${LIBRARY}.txt)
read_symbols(exported A-Za-z --dynamic --defined-only ${LIBRARY})
read_symbols(plain_functions T ${OBJECTS})
read_symbols(templates_and_inline_functions W ${OBJECTS})
read_symbols(called U ${CALLERS})
list(FILTER called INCLUDE REGEX "^_ZNK?[RO]?6strobe")

set(faults "")
foreach(symbol IN LISTS exported)
    is_public(public ${symbol})
    if(NOT public)
        string(APPEND faults "\n exports the internal ${symbol}")
    endif()
endforeach()

# A template's instance looks just like an inline function, which needs no export. Only a call from outside tells.
set(needed ${plain_functions})
foreach(symbol IN LISTS called)
    if(symbol IN_LIST templates_and_inline_functions)
        list(APPEND needed ${symbol})
    endif()
endforeach()
foreach(symbol IN LISTS needed)
    is_public(public ${symbol})
    if(public AND NOT symbol IN_LIST exported)
        string(APPEND faults "\n hides the public ${symbol}")
    endif()
endforeach()

if(faults)
    message(FATAL_ERROR "Mark the public API, and only that, as <strobe/export.hpp> says. ${LIBRARY}${faults}")
endif()
list(LENGTH exported count)
message(STATUS "${count} symbols, listed in ${LIBRARY}.txt")
