lanescope_layer(recording HOT
    SOURCES binding.cpp event_reader.cpp group_log.cpp
    PUBLIC lanescope_program)
