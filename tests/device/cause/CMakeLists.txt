lanescope_test(cause
    SOURCES cause_test.cpp
    PRIVATE lanescope_test_support GTest::gtest_main)
target_compile_definitions(cause_test PRIVATE LANESCOPE_SLIPS="${CMAKE_CURRENT_SOURCE_DIR}/slips.toml")
