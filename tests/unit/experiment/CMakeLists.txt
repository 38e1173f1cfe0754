lanescope_test(experiment
    SOURCES arrival_test.cpp expected_file_test.cpp format_test.cpp lesson_files_test.cpp limits_test.cpp
        planner_test.cpp shapes_test.cpp simulation_test.cpp slips_test.cpp verification_test.cpp
    PRIVATE lanescope_experiment GTest::gtest_main)
target_compile_definitions(experiment_test PRIVATE
    LANESCOPE_DOCS="${PROJECT_SOURCE_DIR}/docs" LANESCOPE_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}")
