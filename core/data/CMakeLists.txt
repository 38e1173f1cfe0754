lanescope_layer(data HOT
    SOURCES array.cpp number_text.cpp scalar.cpp shape.cpp
    PUBLIC lanescope_base)

# Reading and writing data is a target of its own, so that the helper programs never link Qt's image readers.
find_package(Boost 1.74 CONFIG REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
lanescope_layer(input HOT
    SOURCES image.cpp image_writer.cpp input.cpp input_rules.cpp netpbm.cpp npy.cpp output.cpp patterns.cpp
        text/cells.cpp text/collector.cpp text/layout.cpp text/list_reader.cpp text/rows.cpp text/sample.cpp
        text/table_reader.cpp text/text_file.cpp
    PUBLIC lanescope_data
    PRIVATE Boost::headers Qt6::Gui ${CSV_LIBRARY})
# Fused multiply-adds would make generated values differ between processors.
target_compile_options(lanescope_input PRIVATE -ffp-contract=off)
