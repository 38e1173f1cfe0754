find_package(nlohmann_json REQUIRED)

lanescope_test(commands
    SOURCES
        bench_test.cpp commands_test.cpp export_command_test.cpp grade_test.cpp locale_test.cpp program.cpp
        writing_test.cpp
    PRIVATE lanescope_base lanescope_test_process nlohmann_json::nlohmann_json GTest::gtest_main)
target_compile_definitions(commands_test PRIVATE LANESCOPE_PROGRAM="$<TARGET_FILE:lanescope>")
add_dependencies(commands_test lanescope)
