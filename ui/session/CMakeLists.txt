lanescope_layer(session MOC SOURCES choices.cpp run_failure.cpp job_queue.cpp session.cpp PUBLIC lanescope_cursor lanescope_engine lanescope_input)
