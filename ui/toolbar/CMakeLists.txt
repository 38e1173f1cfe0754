lanescope_layer(toolbar MOC
    SOURCES device_picker.cpp input_picker.cpp lesson_picker.cpp parameter_bar.cpp toolbar.cpp verdict_button.cpp
    PUBLIC lanescope_controls lanescope_session)
