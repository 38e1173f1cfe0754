lanescope_layer(window
    SOURCES
        cause_commands.cpp chart_room.cpp debug_commands.cpp expectation_commands.cpp
        export_commands.cpp export_dialog.cpp export_progress.cpp file_commands.cpp inquiry_commands.cpp
        lecture_commands.cpp main_window.cpp
        remembered_experiment.cpp remembered_layout.cpp run_window.cpp shortcut_sheet.cpp teaching_commands.cpp
        spoken_widgets.cpp view_commands.cpp
    PUBLIC lanescope_pages
    PRIVATE lanescope_web)
