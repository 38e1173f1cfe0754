lanescope_test(recording_file
    SOURCES recording_file_test.cpp
    PRIVATE lanescope_recording_file lanescope_test_playing PkgConfig::zstd GTest::gtest_main)
target_compile_definitions(recording_file_test PRIVATE LANESCOPE_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}")
