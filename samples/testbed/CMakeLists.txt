# All that the testbed does without a window.
add_library(strobe_testbed_console STATIC options.cpp report.cpp search.cpp)
target_link_libraries(strobe_testbed_console PUBLIC strobe_scenes)
strobe_set_warnings(strobe_testbed_console)

if(TARGET strobe_viewer)
    add_executable(strobe-testbed app.cpp interface.cpp keys.cpp main.cpp session.cpp)
    target_link_libraries(strobe-testbed PRIVATE strobe_testbed_console strobe_viewer strobe::panel)
    strobe_set_warnings(strobe-testbed)
endif()
