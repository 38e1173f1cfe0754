lanescope_test(remote
    SOURCES host_test.cpp replies_test.cpp
    PRIVATE lanescope_test_ssh lanescope_test_playing lanescope_test_process lanescope_device lanescope_recording_file
        GTest::gtest_main)
