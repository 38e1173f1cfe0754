lanescope_layer(source MOC SOURCES current_source.cpp listing.cpp source_panel.cpp PUBLIC lanescope_controls lanescope_cursor)
