# All options are private: a game that links Strobe inherits none of them.

if(STROBE_QUICK_COMPILE)
    # Without inlining, GCC cannot see which items of an array were set.
    add_compile_options(-O1 $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
    add_compile_definitions(STROBE_QUICK_COMPILE)
endif()

if(STROBE_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow)
    # Tracking the scope of each temporary would keep every vector in memory, and take several times as long.
    add_compile_options(${sanitizers} -fno-sanitize-recover=all -fno-omit-frame-pointer
                        -fno-sanitize-address-use-after-scope)
    add_link_options(${sanitizers})
    # Catches an index past the end of a span or vector whose memory goes on, which ASan cannot see.
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()

if(STROBE_FUZZ)
    # Tracing comparisons would triple the time of a step, and inputs have no magic numbers for it to find.
    add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp,stack-depth)
endif()

if(EMSCRIPTEN)
    add_compile_options(-msimd128)
endif()

# For every target of the project.
function(strobe_set_warnings target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ${STROBE_WARNINGS_AS_ERRORS})
    # GCC spends a tenth of its time collecting garbage, unless it may hold this many kilobytes.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1048576>)
    # In a game's build, warnings about Strobe's code would only cost time.
    if(NOT strobe_IS_TOP_LEVEL AND NOT STROBE_WARNINGS_AS_ERRORS)
        return()
    elseif(MSVC)
        target_compile_options(${target} PRIVATE /W4)
    else()
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion
                                                 -Wold-style-cast -Wnon-virtual-dtor -Woverloaded-virtual)
    endif()
    if(EMSCRIPTEN)
        # With 32-bit pointers, every index that is added to an iterator changes sign.
        target_compile_options(${target} PRIVATE -Wno-sign-conversion)
    endif()
endfunction()

# For code that includes the engine's private headers. The arithmetic is exactly what is written, whatever flags the
# game builds with, and Eigen lives in a namespace of its own, where a game's copy of it cannot replace any function.
function(strobe_use_engine_internals target)
    target_include_directories(${target} PRIVATE ${strobe_SOURCE_DIR}/engine/src)
    target_include_directories(${target} SYSTEM PRIVATE ${STROBE_EIGEN_INCLUDE_DIRS} ${STROBE_XSIMD_INCLUDE_DIRS})
    target_compile_definitions(${target} PRIVATE Eigen=strobe_eigen EIGEN_DONT_VECTORIZE EIGEN_NO_DEBUG EIGEN_NO_IO
                                                 $<$<BOOL:${STROBE_ASSERTIONS}>:STROBE_ASSERTIONS>)
    if(MSVC)
        # clang-cl fuses a * b + c even under /fp:precise.
        target_compile_options(${target} PRIVATE /fp:precise $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    else()
        target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno -Wno-psabi)
    endif()
endfunction()

# Unoptimised, Eigen over lanes is some 200 times slower, which would make a game's Debug build unplayable.
function(strobe_optimize target)
    if(MSVC OR STROBE_QUICK_COMPILE)
        return()
    endif()
    target_compile_options(${target} PRIVATE $<$<OR:$<BOOL:${STROBE_OPTIMIZE_ALWAYS}>,$<NOT:$<CONFIG:Debug>>>:-O3>)
endfunction()

# Much of a file's compile time goes on its headers and their templates, so the sources of a folder are compiled as one
# unit. Names that are private to a source must then differ within its folder.
function(strobe_join_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    # GCC takes a file included in such a unit for a header, and warns of its anonymous namespaces.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
        string(MAKE_C_IDENTIFIER ${folder} group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# After `strobe_join_by_folder`: makes one unit of all the sources under these folders.
function(strobe_join_folders first)
    list(TRANSFORM ARGV APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources ${patterns})
    string(MAKE_C_IDENTIFIER ${first} group)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
endfunction()

# For the samples, which spend their time in the engine and in the graphics driver.
function(strobe_compile_as_sample target)
    strobe_set_warnings(${target})
    strobe_join_by_folder(${target})
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
    endif()
endfunction()
