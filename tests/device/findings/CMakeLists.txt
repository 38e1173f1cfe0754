find_package(nlohmann_json REQUIRED)

lanescope_test(findings
    SOURCES cases_test.cpp faults_test.cpp lineage_test.cpp oclgrind_test.cpp pitfalls_test.cpp screen_test.cpp
    PRIVATE lanescope_test_support nlohmann_json::nlohmann_json Qt6::Core GTest::gtest_main)
target_compile_definitions(findings_test PRIVATE LANESCOPE_FINDINGS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
