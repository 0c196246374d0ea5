include(FetchContent)

# Sets `variable` to the include folder of a header-only library: an installed copy that has HEADER and that the function
# VALIDATOR accepts, or else a clone of GIT_TAG. The library's own CMake files are never run, so a game that uses
# another version of it keeps its targets and its cache entries.
function(strobe_find_or_fetch_headers variable)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAME;HEADER;PATH_SUFFIX;VALIDATOR;GIT_REPOSITORY;GIT_TAG;GIT_FOLDER" "")
    find_path(${variable} ${arg_HEADER} PATH_SUFFIXES ${arg_PATH_SUFFIX} VALIDATOR ${arg_VALIDATOR})
    mark_as_advanced(${variable})
    if(${variable})
        return()
    endif()

    message(STATUS "Strobe found no suitable ${arg_NAME}, and fetches ${arg_GIT_TAG} from ${arg_GIT_REPOSITORY}")
    FetchContent_Declare(strobe_${arg_NAME} GIT_REPOSITORY ${arg_GIT_REPOSITORY} GIT_TAG ${arg_GIT_TAG} GIT_SHALLOW TRUE
                                            SOURCE_SUBDIR headers-only)
    FetchContent_MakeAvailable(strobe_${arg_NAME})
    cmake_path(APPEND strobe_${arg_NAME}_SOURCE_DIR ${arg_GIT_FOLDER} OUTPUT_VARIABLE folder)
    set(${variable} ${folder} PARENT_SCOPE)
endfunction()

# Sets `variable` to the number that `header` defines `macro` as, or to 0.
function(strobe_read_version_macro variable header macro)
    set(${variable} 0 PARENT_SCOPE)
    if(EXISTS ${header})
        file(STRINGS ${header} line REGEX "^#define ${macro} +[0-9]+")
        if(line MATCHES " ([0-9]+)")
            set(${variable} ${CMAKE_MATCH_1} PARENT_SCOPE)
        endif()
    endif()
endfunction()
