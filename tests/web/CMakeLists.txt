add_executable(window_frames window_frames.cpp)
target_link_libraries(window_frames PRIVATE lanescope_lecture lanescope_panels)

add_test(NAME web COMMAND ${LANESCOPE_PYTHON} -B -m unittest frames_test page_test teaching_test
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(web PROPERTIES COST 100 ENVIRONMENT
    "LANESCOPE_PROGRAM=$<TARGET_FILE:lanescope>;LANESCOPE_WINDOW_FRAMES=$<TARGET_FILE:window_frames>;PYTHONUTF8=1")
