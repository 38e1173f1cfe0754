lanescope_layer(lecture
    SOURCES
        alignment.cpp contrast.cpp differing_lines.cpp lecture_reader.cpp lecture_writer.cpp lectures.cpp step_names.cpp
    PUBLIC lanescope_engine
    PRIVATE lanescope_input PkgConfig::tomlplusplus)
