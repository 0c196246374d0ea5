# Tests that start a program as a user would, or need a window.

# A ball of radius 0.5 on ground at height 0, to within 5 mm.
foreach(dimension 2d 3d)
    add_test(NAME Hello.TheBallComesToRestIn${dimension} COMMAND strobe-hello-${dimension})
    set_tests_properties(Hello.TheBallComesToRestIn${dimension} PROPERTIES
                         PASS_REGULAR_EXPRESSION "height of 0\\.(49[5-9][0-9]*|5|50[0-4][0-9]*) m")
endforeach()

add_test(NAME LateJoiner.CatchesUpInASecondProcess
         COMMAND bash -c [["$0" host | "$0" join]] $<TARGET_FILE:strobe-late-joiner>)
set_tests_properties(LateJoiner.CatchesUpInASecondProcess PROPERTIES PASS_REGULAR_EXPRESSION "Caught up to step 600"
                     FAIL_REGULAR_EXPRESSION "World::")

if(NOT TARGET strobe-testbed)
    return()
endif()

set(script ${CMAKE_CURRENT_SOURCE_DIR}/testbed_test.sh)
foreach(case prints_help_and_scenes runs_headless_without_a_display refuses_bad_usage explains_a_missing_display
             reports_a_failed_write loads_a_model saves_a_trace_without_a_display says_why_a_scene_is_slow
             saves_and_opens_files)
    add_test(NAME Testbed.${case} COMMAND bash ${script} $<TARGET_FILE:strobe-testbed> ${case})
endforeach()

if(TARGET strobe-bench)
    add_test(NAME Testbed.records_for_the_benchmark
             COMMAND bash ${script} $<TARGET_FILE:strobe-testbed> records_for_the_benchmark)
    set_tests_properties(Testbed.records_for_the_benchmark PROPERTIES ENVIRONMENT BENCH=$<TARGET_FILE:strobe-bench>)
endif()

add_executable(strobe-test-renderer renderer_test.cpp)
target_link_libraries(strobe-test-renderer PRIVATE strobe_viewer GTest::gtest_main)
strobe_set_warnings(strobe-test-renderer)

find_program(STROBE_XVFB_RUN xvfb-run)
find_program(STROBE_XDOTOOL xdotool)
if(NOT STROBE_XVFB_RUN)
    message(STATUS "Strobe: skipping the tests that open a window. Not found: xvfb-run.")
    return()
endif()

function(strobe_add_window_test name)
    # By default the server resets when its last window closes, and refuses the next one meanwhile.
    add_test(NAME ${name}
             COMMAND ${STROBE_XVFB_RUN} --auto-servernum "--server-args=-screen 0 1280x720x24 -noreset" ${ARGN})
    # Mesa's drivers leak when they are unloaded, and two xvfb-runs that start together can choose the same display.
    set_tests_properties(${name} PROPERTIES ENVIRONMENT LSAN_OPTIONS=detect_leaks=0 RESOURCE_LOCK xvfb TIMEOUT 300)
endfunction()

strobe_add_window_test(Renderer.DrawsWhatTheCameraSees $<TARGET_FILE:strobe-test-renderer>)
set(cases saves_a_screenshot reports_a_screenshot_that_cannot_be_written exits_after_its_steps)
if(STROBE_XDOTOOL)
    list(APPEND cases follows_the_keyboard follows_the_mouse_in_2d follows_the_mouse_in_3d rewinds
                      finds_a_body_picked_in_the_panel plots_a_hitch saves_and_scrubs_a_recording
                      saves_and_reopens_a_spike)
else()
    message(STATUS "Strobe: skipping the tests that type and click in the testbed. Not found: xdotool.")
endif()
foreach(case ${cases})
    strobe_add_window_test(Testbed.${case} bash ${script} $<TARGET_FILE:strobe-testbed> ${case})
endforeach()
