add_test(NAME manual COMMAND ${LANESCOPE_PYTHON} -B -m unittest examples_test layers_test references_test
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_property(TEST manual PROPERTY ENVIRONMENT
    LANESCOPE_PROGRAM=$<TARGET_FILE:lanescope>
    LANESCOPE_HOST=$<TARGET_FILE:host_wrapped>
    LANESCOPE_MAN_PAGE=${PROJECT_BINARY_DIR}/desktop/${PROJECT_NAME}.1
    PYTHONUTF8=1)
