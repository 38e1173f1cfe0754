lanescope_layer(program SOURCES image.cpp PUBLIC lanescope_data)
