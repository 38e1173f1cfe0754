lanescope_test(recording_file
    SOURCES recording_file_test.cpp
    PRIVATE lanescope_recording_file lanescope_test_support PkgConfig::zstd GTest::gtest_main)
