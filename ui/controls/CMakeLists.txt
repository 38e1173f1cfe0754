lanescope_layer(controls
    SOURCES background.cpp card.cpp controls.cpp duration_text.cpp
        elided_label.cpp file_dialogs.cpp picker.cpp row_button.cpp tab_card.cpp
    PUBLIC lanescope_theme Qt6::Concurrent)
