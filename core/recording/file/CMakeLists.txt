find_package(Boost 1.74 CONFIG REQUIRED)
find_package(cereal REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)

lanescope_layer(recording_file HOT
    SOURCES compression.cpp format_1.cpp intake.cpp reader.cpp recording_file.cpp trace_validation.cpp validation.cpp
        writer.cpp
    PUBLIC lanescope_recording
    PRIVATE Boost::headers cereal::cereal PkgConfig::zstd Qt6::Core)
