find_package(Qt6 REQUIRED COMPONENTS Test)
lanescope_test(window
    SOURCES buffers_test.cpp capture_test.cpp choosing_test.cpp devices_test.cpp export_test.cpp findings_test.cpp inquiry_test.cpp main.cpp monkey_test.cpp
        exercises_test.cpp own_kernel_test.cpp stepping_test.cpp window_test.cpp
        access_test.cpp comparing_test.cpp presenting_test.cpp remembering_test.cpp
    PRIVATE lanescope_buffers lanescope_diagram lanescope_export lanescope_source lanescope_test_support lanescope_window
        lanescope_compare Qt6::Svg Qt6::Test)
set_source_files_properties(capture_test.cpp PROPERTIES
    COMPILE_DEFINITIONS LANESCOPE_PLAIN_HOST="${PROJECT_BINARY_DIR}/hosts/host_plain")
add_dependencies(window_test host_plain lanescope)
target_sources(window_test PRIVATE charts_test.cpp cost_tab_test.cpp)
target_link_libraries(window_test PRIVATE lanescope_plot)
