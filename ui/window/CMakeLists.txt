lanescope_layer(window
    SOURCES chart_room.cpp export_commands.cpp file_commands.cpp inquiry_commands.cpp main_window.cpp
        remembered_experiment.cpp remembered_layout.cpp run_window.cpp shortcut_sheet.cpp teaching_commands.cpp
        view_commands.cpp
    PUBLIC lanescope_editor lanescope_session
    PRIVATE lanescope_buffers lanescope_capture_dialog lanescope_charts lanescope_compare lanescope_cost
        lanescope_diagram lanescope_exercise_panel lanescope_explanation lanescope_export lanescope_findings
        lanescope_form lanescope_inquiry lanescope_present lanescope_source lanescope_stage lanescope_timing
        lanescope_toolbar lanescope_transport lanescope_variables)
