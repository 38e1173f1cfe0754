lanescope_layer(test_oracle SOURCES oracle.cpp structured_oracle.cpp trial.cpp trial_runs.cpp
    PUBLIC lanescope_test_support)

lanescope_test(lessons SHARDS 2
    SOURCES catalogue_test.cpp claims_test.cpp cuda_test.cpp fast_test.cpp fitting_test.cpp opening_test.cpp
        rehearsal_test.cpp sweep_test.cpp
    PRIVATE lanescope_analysis lanescope_exercise lanescope_test_oracle GTest::gtest_main)
