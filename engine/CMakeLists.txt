file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)

add_library(strobe_engine ${sources})
add_library(strobe::engine ALIAS strobe_engine)
target_include_directories(strobe_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
strobe_set_warnings(strobe_engine)
strobe_use_engine_internals(strobe_engine)
strobe_optimize(strobe_engine)
strobe_export_public_api(strobe_engine ENGINE)

find_package(Threads REQUIRED)
target_link_libraries(strobe_engine PRIVATE Threads::Threads)

if(NOT MSVC)
    target_compile_options(strobe_engine PRIVATE -fno-exceptions)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set_property(SOURCE src/solver/kernels_avx2.cpp src/solver/joints/joint_kernels_avx2.cpp
                 APPEND PROPERTY COMPILE_OPTIONS $<IF:$<BOOL:${MSVC}>,/arch:AVX2,-mavx2>)
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # GCC spills 32-byte registers as if Windows aligned its stack to 32 (GCC bug 54412). Needs binutils 2.38.
        target_compile_options(strobe_engine PRIVATE -Wa,-muse-unaligned-vector-move)
        # There, at -O3, it also drops part of a copy of an Eigen column, unless it assumes that any types may alias.
        target_compile_options(strobe_engine PRIVATE -fno-strict-aliasing)
    endif()
endif()

# Most of a file's compile time goes on Eigen's templates, so the files of a folder are compiled together. The world's
# public calls, queries and characters make units apart from its step, and each table of kernels is one by itself.
set_target_properties(strobe_engine PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
# GCC takes a file included in such a unit for a header, and warns of its anonymous namespaces.
target_compile_options(strobe_engine PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
foreach(source IN LISTS sources)
    if(source MATCHES "kernels_[a-z0-9]+\\.cpp$")
        # Even when the rest is being debugged: only inlining keeps one instruction set's code out of another's.
        set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS $<$<NOT:$<OR:$<BOOL:${MSVC}>,$<BOOL:${STROBE_QUICK_COMPILE}>>>:-O3>)
    elseif(source MATCHES "/src/solver/direct/")
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP direct)
    elseif(source MATCHES "/src/world/(mechanisms|load_paths|mass_loans|deep_piles|direct_plan)\\.cpp$")
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP direct_plan)
    elseif(source MATCHES "/src/world/character_[a-z]+\\.cpp$")
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP character)
    elseif(source MATCHES "/src/world/(world|[a-z_]*(getters|setters|views?|creation))\\.cpp$")
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP api)
    elseif(source MATCHES "/src/world/(quer[a-z_]*|explosion)\\.cpp$")
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP queries)
    elseif(source MATCHES "/engine/src/([a-z]+)/[a-z_/]+\\.cpp$")
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${CMAKE_MATCH_1})
    endif()
endforeach()
