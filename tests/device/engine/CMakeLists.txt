add_library(crashing_driver MODULE crashing_driver.cpp)
add_library(hanging_driver MODULE hanging_driver.cpp)

lanescope_test(engine
    SOURCES arguments_test.cpp drivers_test.cpp fidelity_test.cpp harm_test.cpp images_test.cpp judging_test.cpp
        large_launch_test.cpp measurement_test.cpp schedules_test.cpp shapes_test.cpp sources_test.cpp survey_test.cpp
        workers_test.cpp
    PRIVATE lanescope_recording_file lanescope_test_support GTest::gtest_main)
target_compile_definitions(engine_test PRIVATE
    LANESCOPE_WALKS="${CMAKE_CURRENT_SOURCE_DIR}/walks.toml"
    LANESCOPE_CRASHING_DRIVER="$<TARGET_FILE:crashing_driver>"
    LANESCOPE_HANGING_DRIVER="$<TARGET_FILE:hanging_driver>")
add_dependencies(engine_test crashing_driver hanging_driver)
