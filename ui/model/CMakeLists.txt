lanescope_layer(model MOC
    SOURCES
        choices.cpp contents.cpp cursor.cpp exercise_progress.cpp job_queue.cpp run_failure.cpp session.cpp
        session_jobs.cpp
    PUBLIC lanescope_engine lanescope_input lanescope_recording_file Qt6::Core)
