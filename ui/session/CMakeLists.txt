lanescope_layer(session MOC
    SOURCES choices.cpp contents.cpp exercise_progress.cpp job_queue.cpp run_failure.cpp session.cpp session_jobs.cpp
    PUBLIC lanescope_figure lanescope_cursor lanescope_engine lanescope_input lanescope_recording_file)
