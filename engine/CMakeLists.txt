file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)

add_library(strobe_engine ${sources})
add_library(strobe::engine ALIAS strobe_engine)
target_include_directories(strobe_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
strobe_set_warnings(strobe_engine)
strobe_use_engine_internals(strobe_engine)
strobe_optimize(strobe_engine)

find_package(Threads REQUIRED)
target_link_libraries(strobe_engine PRIVATE Threads::Threads)

if(NOT MSVC)
    target_compile_options(strobe_engine PRIVATE -fno-exceptions)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set_source_files_properties(src/solver/kernels_avx2.cpp
                                PROPERTIES COMPILE_OPTIONS $<IF:$<BOOL:${MSVC}>,/arch:AVX2,-mavx2>)
endif()
