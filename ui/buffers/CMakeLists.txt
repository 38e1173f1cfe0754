lanescope_layer(buffer_rows HOT SOURCES buffer_rows.cpp summary.cpp PUBLIC lanescope_recording)
lanescope_layer(buffers MOC
    SOURCES buffer_grid.cpp buffer_panel.cpp
    PUBLIC lanescope_buffer_rows lanescope_controls lanescope_cursor
    PRIVATE lanescope_analysis lanescope_input)
