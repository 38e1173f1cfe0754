lanescope_layer(program SOURCES image.cpp language.cpp PUBLIC lanescope_data)
