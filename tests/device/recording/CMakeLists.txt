lanescope_test(trace SOURCES debugger_test.cpp fold_test.cpp narration_test.cpp trace_test.cpp
    PRIVATE lanescope_test_support GTest::gtest_main)
