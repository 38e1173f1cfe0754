lanescope_test(cost SOURCES cost_test.cpp PRIVATE lanescope_analysis lanescope_test_support GTest::gtest_main)
