lanescope_layer(present
    SOURCES blank_screen.cpp caption_band.cpp presentation.cpp
    PUBLIC lanescope_controls lanescope_session
    PRIVATE lanescope_diagram lanescope_source lanescope_stage lanescope_toolbar lanescope_transport)
set_target_properties(lanescope_present PROPERTIES UNITY_BUILD ON)
