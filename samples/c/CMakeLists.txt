# A project of its own, against an installed Strobe.
cmake_minimum_required(VERSION 3.25)
project(hello LANGUAGES C)

find_package(strobe 0.2 REQUIRED)
add_executable(hello hello.c)
target_link_libraries(hello PRIVATE strobe::c)
