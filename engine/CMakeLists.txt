file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)

add_library(strobe_engine ${sources})
add_library(strobe::engine ALIAS strobe_engine)
target_include_directories(strobe_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
strobe_set_warnings(strobe_engine)
strobe_use_engine_internals(strobe_engine)
strobe_optimize(strobe_engine)
strobe_export_public_api(strobe_engine ENGINE)

# In a namespace of its own, a game's copy of FlatBuffers cannot replace any of its functions.
target_include_directories(strobe_engine SYSTEM PRIVATE ${STROBE_FLATBUFFERS_INCLUDE_DIRS} ${STROBE_XXHASH_INCLUDE_DIRS})
target_compile_definitions(strobe_engine PRIVATE flatbuffers=strobe_flatbuffers)

# A page may have threads only if its server sends special headers, so a world in WebAssembly has one.
if(EMSCRIPTEN)
    # Emscripten's defaults are a stack of 64 KB, which is too small for a step, and a heap that cannot grow.
    target_link_options(strobe_engine INTERFACE -sSTACK_SIZE=1MB -sALLOW_MEMORY_GROWTH)
else()
    find_package(Threads REQUIRED)
    target_link_libraries(strobe_engine PRIVATE Threads::Threads)
endif()

if(NOT MSVC)
    target_compile_options(strobe_engine PRIVATE -fno-exceptions)
endif()

# The compiler knows its target. The processor's name comes in many spellings, and a universal build has two.
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__x86_64__ cstddef STROBE_FOR_X86_64)
file(GLOB avx2_sources src/solver/targets/*_avx2.cpp)
file(GLOB avx512_sources src/solver/targets/*_avx512.cpp)
set(avx2_options "")
set(avx512_options "")
if(APPLE AND "x86_64" IN_LIST CMAKE_OSX_ARCHITECTURES)
    set(avx2_options -Xarch_x86_64 -mavx2)
    set(avx512_options -Xarch_x86_64 -mavx512dq -Xarch_x86_64 -mavx512vl)
elseif(STROBE_FOR_X86_64)
    set(avx2_options -mavx2)
    set(avx512_options -mavx512dq -mavx512vl)
    # If a game's flags allow it, GCC 12 fuses a 2D rotation's products and sums, even with -ffp-contract=off.
    target_compile_options(strobe_engine PRIVATE -mno-fma -mno-fma4 -mno-avx512f)
endif()
if(STROBE_FOR_X86_64 AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # AVX-512 cannot be had without fused instructions, so the pass that would use them is off. GCC 12 also warns of
    # the undefined registers in its own intrinsics (GCC bug 105593).
    list(APPEND avx512_options -fno-tree-slp-vectorize -Wno-uninitialized -Wno-maybe-uninitialized)
endif()
set_property(SOURCE ${avx2_sources} APPEND PROPERTY COMPILE_OPTIONS ${avx2_options})
set_property(SOURCE ${avx512_sources} APPEND PROPERTY COMPILE_OPTIONS ${avx512_options})
set_property(SOURCE ${avx2_sources} ${avx512_sources} PROPERTY SKIP_PRECOMPILE_HEADERS ON)
if(STROBE_SANITIZE)
    # These must be flattened, and checking each of Eigen's references in them takes minutes. The same templates are
    # checked in full for one lane and for four.
    set_property(SOURCE ${avx2_sources} ${avx512_sources} APPEND PROPERTY COMPILE_OPTIONS
                 -fno-sanitize=null,alignment,vptr,object-size,pointer-overflow)
endif()
if(STROBE_FOR_X86_64 AND MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC spills 32-byte registers as if Windows aligned its stack to 32 (GCC bug 54412). Needs binutils 2.38.
    target_compile_options(strobe_engine PRIVATE -Wa,-muse-unaligned-vector-move)
    # There, GCC 12's analysis of what each function reads and writes drops the second column from a copy of a matrix.
    # It does so with or without strict aliasing, and the recorded hashes catch it.
    target_compile_options(strobe_engine PRIVATE -fno-ipa-modref)
endif()

# Named as an include, so that it is the same text in every checkout, for a compiler cache.
target_precompile_headers(strobe_engine PRIVATE [["math/precompiled.hpp"]])

# Neighbouring folders instantiate the same templates, so they share a unit.
strobe_join_by_folder(strobe_engine)
strobe_join_folders(src/core src/graph src/math src/spatial)
strobe_join_folders(src/shapes)
strobe_join_folders(src/shapes/decomposition)
strobe_join_folders(src/collision)
strobe_join_folders(src/solver)
strobe_join_folders(src/state src/topology src/edit src/query)
strobe_join_folders(src/pipeline)
strobe_join_folders(src/systems src/simulation)
strobe_join_folders(src/persist)
strobe_join_folders(src/api)
strobe_join_folders(src/draw src/profile src/api/queries)

# Each of these is for one instruction set, and is compiled alone. They are optimised even when the rest is being
# debugged, since only inlining keeps one's code out of another's.
file(GLOB kernel_sources src/solver/targets/*.cpp)
set_property(SOURCE ${kernel_sources} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
set_property(SOURCE ${kernel_sources} APPEND PROPERTY COMPILE_OPTIONS
             $<$<NOT:$<OR:$<BOOL:${MSVC}>,$<BOOL:${STROBE_QUICK_COMPILE}>>>:-O3>)
if(NOT STROBE_OPTIMIZE_ALWAYS AND NOT STROBE_QUICK_COMPILE)
    # The precompiled header may be unoptimised, and GCC then warns that it cannot use it.
    set_property(SOURCE ${kernel_sources} PROPERTY SKIP_PRECOMPILE_HEADERS ON)
endif()

if(EMSCRIPTEN AND NOT STROBE_QUICK_COMPILE)
    # A page downloads the code, so what takes little of a step's time is compiled for size. With -Oz, even the
    # arithmetic of vectors is left as calls, so what edits or draws takes the milder -Os. Under that, a mesh would take
    # twice as long to build.
    set(unit_prefix ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/strobe_engine.dir/Unity/unity_)
    file(GLOB lean src/draw/*.cpp src/edit/*.cpp src/profile/*.cpp src/simulation/*.cpp src/solver/machines/*.cpp
         src/api/queries/explosion.cpp src/api/queries/world_profile.cpp src/systems/ragdoll/ragdoll_motors.cpp
         src/api/queries/query_overlaps.cpp src/topology/contact_separation.cpp src/topology/one_way.cpp
         src/shapes/hulls/*.cpp src/shapes/debug_draw.cpp src/systems/character/character_push.cpp
         src/topology/joint_graph.cpp src/topology/joint_readings.cpp src/systems/character/character_rides.cpp
         src/topology/pair_compaction.cpp src/systems/*/*_editor.cpp src/systems/ragdoll/skeleton_map.cpp
         src/topology/activation.cpp src/topology/sleep.cpp src/shapes/facets.cpp src/shapes/kinds/grid.cpp
         src/solver/direct/machine_rows.cpp src/pipeline/direct/mechanisms.cpp src/core/threads/*.cpp
         src/systems/fluid/*.cpp src/solver/direct/interior_point.cpp src/pipeline/direct/direct_plan.cpp
         src/systems/vehicle/drivetrain.cpp src/systems/character/character_moves.cpp src/topology/contact_rules.cpp
         src/collision/composite/burial.cpp src/pipeline/ccd/stops.cpp src/pipeline/direct/mass_scaling.cpp
         src/pipeline/quality_meter.cpp src/systems/character/knockback.cpp src/systems/character/recovery.cpp
         src/pipeline/direct/deep_piles.cpp src/pipeline/direct/heavy_loads.cpp src/pipeline/impacts.cpp
         src/collision/casts/level_impact.cpp src/collision/composite/part_contacts.cpp src/pipeline/ccd/paths.cpp)
    set_source_files_properties(${lean} PROPERTIES UNITY_GROUP lean)
    set_source_files_properties(${unit_prefix}lean_cxx.cxx PROPERTIES COMPILE_OPTIONS -Os SKIP_PRECOMPILE_HEADERS ON)
    file(GLOB rare src/core/errors/*.cpp src/core/files.cpp src/core/containers/names.cpp src/systems/*/*_builder.cpp
         src/systems/*/*_setup.cpp src/systems/ragdoll/humanoid.cpp src/shapes/decomposition/*.cpp
         src/solver/regions.cpp src/core/timing/asset_meter.cpp src/core/timing/fixed_timestep.cpp
         src/core/timing/stages.cpp src/shapes/composites/*_builder.cpp src/pipeline/lost_bodies.cpp)
    set_source_files_properties(${rare} PROPERTIES UNITY_GROUP rare)
    set(small src_persist src_api rare)
    list(TRANSFORM small REPLACE .+ ${unit_prefix}\\0_cxx.cxx)
    list(APPEND small src/solver/targets/kernels_scalar.cpp src/solver/targets/joint_kernels_scalar.cpp)
    set_source_files_properties(${small} PROPERTIES COMPILE_OPTIONS -Oz SKIP_PRECOMPILE_HEADERS ON)
    # The linker keeps the first copy of an inline function that it meets, so the package links these objects first.
    set(slow_objects "unity_(lean|src_persist|src_api|rare)_cxx|kernels_scalar")
    set_target_properties(strobe_engine PROPERTIES STROBE_FAST_OBJECTS
                          "$<FILTER:$<TARGET_OBJECTS:strobe_engine>,EXCLUDE,${slow_objects}>")
    # Clang flattens only the calls that a kernel makes itself, and lanes that cross a call go through memory.
    set_property(SOURCE src/solver/targets/kernels_quad.cpp src/solver/targets/joint_kernels_quad.cpp
                 APPEND PROPERTY COMPILE_OPTIONS -mllvm=-inline-threshold=2000)
endif()
