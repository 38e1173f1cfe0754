lanescope_layer(capture
    SOURCES buffer_names.cpp capture.cpp cuda_build.cpp host_run.cpp journal_file.cpp kept_reads.cpp program_files.cpp
        replay.cpp stored_data.cpp
    PUBLIC lanescope_engine
    PRIVATE lanescope_input)
