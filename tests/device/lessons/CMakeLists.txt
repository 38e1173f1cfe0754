lanescope_test(lessons
    SOURCES catalogue_test.cpp fast_test.cpp oracle.cpp opening_test.cpp sweep_test.cpp
    PRIVATE lanescope_analysis lanescope_test_support GTest::gtest_main)
