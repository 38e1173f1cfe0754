lanescope_layer(base SOURCES files.cpp files_read.cpp paths.cpp PUBLIC fmt::fmt)
set_source_files_properties(paths.cpp PROPERTIES COMPILE_DEFINITIONS
    "LANESCOPE_HELPER_DIR=\"${LANESCOPE_HELPER_DIR}\";LANESCOPE_DATA_DIR=\"${LANESCOPE_DATA_DIR}\"")
