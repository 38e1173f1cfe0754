lanescope_layer(capture_dialog SOURCES capture_dialog.cpp PUBLIC Qt6::Widgets PRIVATE lanescope_controls)
