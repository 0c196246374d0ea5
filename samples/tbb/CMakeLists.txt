include(${strobe_SOURCE_DIR}/third_party/TBB.cmake)
if(NOT TARGET TBB::tbb)
    message(STATUS "Strobe: skipping the oneTBB sample. Not found: TBB.")
    return()
endif()

add_executable(strobe-tbb main.cpp)
target_link_libraries(strobe-tbb PRIVATE strobe::engine TBB::tbb)
strobe_set_warnings(strobe-tbb)
