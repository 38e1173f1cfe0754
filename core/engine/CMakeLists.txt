find_package(Boost 1.74 CONFIG REQUIRED)

lanescope_layer(engine
    SOURCES
        assembly.cpp benchmark.cpp coverage.cpp device_scan.cpp engine.cpp fingerprint.cpp judging.cpp measurement.cpp
        notes.cpp program_store.cpp read_back.cpp repeatability.cpp run_failure.cpp runner.cpp shaping.cpp
        worker_pool.cpp
        cause/explaining.cpp cause/other_kernel.cpp cause/shrinking.cpp cause/writers.cpp
        fitting/fitter.cpp fitting/search.cpp fitting/trial.cpp
    PUBLIC lanescope_experiment lanescope_analysis
    PRIVATE lanescope_device Boost::headers)
