lanescope_layer(exercise_panel MOC
    SOURCES exercise_panel.cpp solution_dialog.cpp
    PUBLIC lanescope_editor lanescope_exercise
    PRIVATE lanescope_explanation)
