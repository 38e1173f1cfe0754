lanescope_test(trace SOURCES narration_test.cpp trace_test.cpp PRIVATE lanescope_test_support GTest::gtest_main)
