add_executable(strobe-late-joiner main.cpp)
target_link_libraries(strobe-late-joiner PRIVATE strobe::engine)
strobe_set_warnings(strobe-late-joiner)
