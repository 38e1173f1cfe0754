lanescope_layer(capture
    SOURCES buffer_names.cpp capture.cpp host_run.cpp journal_file.cpp program_files.cpp replay.cpp
    PUBLIC lanescope_engine
    PRIVATE lanescope_input)
