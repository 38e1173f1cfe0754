lanescope_layer(explanation MOC
    SOURCES explanation_panel.cpp markdown.cpp
    PUBLIC lanescope_controls lanescope_cursor lanescope_experiment)
