lanescope_layer(data HOT
    SOURCES array.cpp number_text.cpp patterns.cpp scalar.cpp
    PUBLIC lanescope_base)
# Fused multiply-adds would make generated values differ between processors.
target_compile_options(lanescope_data PRIVATE -ffp-contract=off)
