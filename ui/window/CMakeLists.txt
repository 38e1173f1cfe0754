lanescope_layer(window
    SOURCES export_commands.cpp file_commands.cpp inquiry_commands.cpp main_window.cpp run_window.cpp view_commands.cpp
        remembered_experiment.cpp remembered_layout.cpp shortcut_sheet.cpp teaching_commands.cpp
    PUBLIC lanescope_exercise_panel lanescope_editor lanescope_session
    PRIVATE lanescope_capture_dialog lanescope_compare lanescope_present
        lanescope_buffers lanescope_diagram lanescope_explanation lanescope_export lanescope_findings lanescope_form
        lanescope_inquiry lanescope_source lanescope_stage lanescope_timing lanescope_toolbar lanescope_transport lanescope_variables)
target_sources(lanescope_window PRIVATE chart_room.cpp)
target_link_libraries(lanescope_window PRIVATE lanescope_charts lanescope_cost)
