lanescope_layer(stage MOC
    SOURCES failure_page.cpp progress_pill.cpp stage.cpp
    PUBLIC lanescope_controls lanescope_session)
