find_package(GIF 5.1 REQUIRED)

lanescope_layer(figure HOT
    SOURCES
        figures.cpp page.cpp
        export/gif_writer.cpp export/picture_export.cpp
        flow/cell_text.cpp flow/columns.cpp flow/draft.cpp flow/figure.cpp flow/linking.cpp flow/parking.cpp
        flow/placing.cpp flow/survey.cpp flow/untraced.cpp
        layout/cost_marks.cpp layout/group_heat.cpp layout/lighting.cpp layout/navigator.cpp layout/overview_layout.cpp
        layout/pass_layout.cpp layout/picture_layout.cpp layout/scene.cpp
        paint/brush.cpp paint/cells.cpp paint/cost_overlay.cpp paint/edges.cpp paint/finding_marks.cpp paint/frames.cpp
        paint/heading.cpp paint/labels.cpp paint/lit_cells.cpp paint/overview.cpp paint/pass_canvas.cpp
        paint/picture.cpp paint/route.cpp paint/travellers.cpp
    PUBLIC lanescope_analysis lanescope_kit
    PRIVATE GIF::GIF Qt6::Svg)
