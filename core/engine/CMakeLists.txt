find_package(Boost 1.74 CONFIG REQUIRED)
find_package(cereal REQUIRED)
find_package(nlohmann_json REQUIRED)

lanescope_layer(engine
    SOURCES
        assembly.cpp benchmark.cpp coverage.cpp device_scan.cpp engine.cpp fingerprint.cpp judging.cpp measurement.cpp
        notes.cpp program_store.cpp read_back.cpp repeatability.cpp run_failure.cpp runner.cpp shaping.cpp
        worker_pool.cpp
        cause/explaining.cpp cause/other_kernel.cpp cause/resizing.cpp cause/shrinking.cpp cause/writers.cpp
        fitting/fitter.cpp fitting/search.cpp fitting/trial.cpp
        remote/archive.cpp remote/array_memory.cpp remote/connection.cpp remote/link.cpp remote/login.cpp
        remote/process_group.cpp remote/remote_workers.cpp remote/reply_validation.cpp remote/serving.cpp
        remote/stream.cpp
        survey/survey.cpp survey/survey_file.cpp
    PUBLIC lanescope_experiment lanescope_analysis
    PRIVATE lanescope_device lanescope_recording_file Boost::headers cereal::cereal nlohmann_json::nlohmann_json)
