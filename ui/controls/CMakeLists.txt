lanescope_layer(controls SOURCES card.cpp controls.cpp elided_label.cpp file_dialogs.cpp picker.cpp row_button.cpp tab_card.cpp PUBLIC lanescope_theme)
