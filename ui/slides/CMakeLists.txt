lanescope_layer(slides
    SOURCES
        frames.cpp shown_stop.cpp slides.cpp
        draw/code_drawing.cpp draw/prose.cpp draw/slide_drawing.cpp draw/slide_layout.cpp
        export/deck_export.cpp export/worksheet.cpp
    PUBLIC lanescope_figure lanescope_lecture lanescope_plot)
