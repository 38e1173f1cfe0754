lanescope_layer(program SOURCES image.cpp language.cpp words.cpp PUBLIC lanescope_data)
