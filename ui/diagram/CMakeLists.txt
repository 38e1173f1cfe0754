lanescope_layer(figure HOT
    SOURCES figure/cell_text.cpp figure/columns.cpp figure/draft.cpp figure/figure.cpp figure/linking.cpp
            figure/parking.cpp figure/placing.cpp figure/prepared.cpp figure/survey.cpp figure/untraced.cpp
    PUBLIC lanescope_recording
    PRIVATE fmt::fmt)

lanescope_layer(picture HOT
    SOURCES layout/cost_marks.cpp layout/group_heat.cpp layout/lighting.cpp layout/navigator.cpp
            layout/overview_layout.cpp layout/pass_layout.cpp layout/picture_layout.cpp layout/scene.cpp page.cpp
            paint/brush.cpp paint/cells.cpp paint/cost_overlay.cpp paint/edges.cpp paint/finding_marks.cpp
            paint/frames.cpp paint/heading.cpp paint/labels.cpp paint/lit_cells.cpp paint/overview.cpp
            paint/pass_canvas.cpp paint/picture.cpp paint/route.cpp paint/travellers.cpp
    PUBLIC lanescope_analysis lanescope_figure lanescope_theme)

lanescope_layer(diagram MOC
    SOURCES cell_editor.cpp cell_marker.cpp diagram_view.cpp diagram_view_input.cpp zoom_bar.cpp
    PUBLIC lanescope_cursor lanescope_picture
    PRIVATE lanescope_controls)

# Their many small files spend most of their time in the same headers.
set_target_properties(lanescope_figure lanescope_picture lanescope_diagram
    PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
