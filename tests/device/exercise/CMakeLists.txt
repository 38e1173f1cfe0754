lanescope_test(exercise
    SOURCES answers_test.cpp built_in_test.cpp exercise_file_test.cpp judge_test.cpp
    PRIVATE lanescope_exercise lanescope_test_support PkgConfig::tomlplusplus GTest::gtest_main)
target_compile_definitions(exercise_test PRIVATE LANESCOPE_ANSWERS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
