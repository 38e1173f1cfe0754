lanescope_layer(transport MOC
    SOURCES player.cpp scrubber.cpp transport_bar.cpp transport_button.cpp
    PUBLIC lanescope_controls lanescope_cursor)
