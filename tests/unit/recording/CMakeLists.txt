lanescope_test(recording SOURCES checker_test.cpp wording_test.cpp PRIVATE lanescope_analysis GTest::gtest_main)
