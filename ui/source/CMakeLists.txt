lanescope_layer(source MOC SOURCES listing.cpp source_panel.cpp PUBLIC lanescope_controls lanescope_cursor)
