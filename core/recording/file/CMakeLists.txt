find_package(Boost 1.74 CONFIG REQUIRED)
find_package(cereal REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)

lanescope_layer(recording_file HOT
    SOURCES archive_reader.cpp compression.cpp recording_file.cpp trace_validation.cpp validation.cpp
    PUBLIC lanescope_recording
    PRIVATE Boost::headers cereal::cereal PkgConfig::zstd)
