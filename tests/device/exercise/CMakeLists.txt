lanescope_test(exercise
    SOURCES built_in_test.cpp exercise_file_test.cpp judge_test.cpp
    PRIVATE lanescope_exercise lanescope_test_support GTest::gtest_main)
