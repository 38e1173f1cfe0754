find_package(Qt6 REQUIRED COMPONENTS Test)

lanescope_test(window SHARDS 2
    SOURCES access_test.cpp buffers_test.cpp capture_test.cpp cause_test.cpp charts_test.cpp choosing_test.cpp
        comparing_test.cpp
        cost_tab_test.cpp debugging_test.cpp devices_test.cpp exercises_test.cpp explanation_test.cpp
        export_test.cpp findings_test.cpp inquiry_test.cpp lecture_test.cpp
        main.cpp monkey.cpp monkey_checks.cpp monkey_test.cpp own_kernel_test.cpp presenting_test.cpp
        remembering_test.cpp shapes_test.cpp stepping_test.cpp surroundings_test.cpp unsaved_work_test.cpp
        window_test.cpp other_computer_test.cpp
    PRIVATE lanescope_test_ssh lanescope_test_support lanescope_window Qt6::Svg Qt6::Test)
set_source_files_properties(capture_test.cpp PROPERTIES
    COMPILE_DEFINITIONS LANESCOPE_PLAIN_HOST="${PROJECT_BINARY_DIR}/hosts/host_plain")
add_dependencies(window_test host_plain lanescope)
