lanescope_layer(base SOURCES files.cpp files_read.cpp paths.cpp PUBLIC fmt::fmt)
target_compile_definitions(lanescope_base PRIVATE
    LANESCOPE_HELPER_DIR="${LANESCOPE_HELPER_DIR}" LANESCOPE_DATA_DIR="${LANESCOPE_DATA_DIR}")
