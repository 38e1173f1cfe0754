set(LANESCOPE_PRECOMPILED standard)
unset(LANESCOPE_PRECOMPILED_LIBRARIES)
lanescope_layer(model MOC
    SOURCES
        bench.cpp choices.cpp contents.cpp cursor.cpp debug_notes.cpp debugger.cpp measurements.cpp
        devices.cpp document.cpp documents.cpp draft.cpp engine_service.cpp
        exercise_progress.cpp launch_draft.cpp messages.cpp other_computer.cpp own_files.cpp
        runs.cpp settings_transfer.cpp timing.cpp
    PUBLIC lanescope_engine lanescope_input lanescope_lecture lanescope_recording_file Qt6::Core)
