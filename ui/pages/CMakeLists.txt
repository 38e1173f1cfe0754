lanescope_layer(pages MOC
    SOURCES
        capture/capture_dialog.cpp
        compare/compare_page.cpp compare/compare_side.cpp compare/comparison.cpp compare/difference_marks.cpp
        compare/differences.cpp
        present/blank_screen.cpp present/caption_band.cpp present/presentation.cpp
    PUBLIC lanescope_panels)
