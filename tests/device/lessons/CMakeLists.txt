lanescope_test(lessons
    SOURCES catalogue_test.cpp counts_test.cpp fast_test.cpp oracle.cpp opening_test.cpp sweep_test.cpp
    PRIVATE lanescope_analysis lanescope_test_support GTest::gtest_main)
target_compile_definitions(lessons_test PRIVATE LANESCOPE_DOCS="${PROJECT_SOURCE_DIR}/docs")
