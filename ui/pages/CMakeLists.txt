lanescope_layer(pages MOC
    SOURCES
        capture/capture_dialog.cpp
        compare/compare_page.cpp compare/compare_side.cpp compare/comparison.cpp compare/difference_marks.cpp
        compare/differences.cpp compare/pace.cpp
        lecture/lectern.cpp lecture/lecture_editor.cpp lecture/lecture_tour.cpp
        present/blank_screen.cpp present/current_view.cpp present/presentation.cpp present/presenter_bar.cpp
        present/slide_view.cpp present/walk.cpp
    PUBLIC lanescope_panels lanescope_slides)
