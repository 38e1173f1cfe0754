find_package(nlohmann_json REQUIRED)

lanescope_test(commands
    SOURCES bench_test.cpp commands_test.cpp export_command_test.cpp grade_test.cpp program.cpp
    PRIVATE lanescope_base nlohmann_json::nlohmann_json Qt6::Core GTest::gtest_main)
target_compile_definitions(commands_test PRIVATE LANESCOPE_PROGRAM="$<TARGET_FILE:lanescope>")
add_dependencies(commands_test lanescope)
