lanescope_layer(cursor MOC SOURCES cursor.cpp PUBLIC lanescope_recording Qt6::Core)
