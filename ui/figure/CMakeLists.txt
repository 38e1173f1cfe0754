find_package(GIF 5.1 REQUIRED)

lanescope_layer(figure HOT
    SOURCES
        figures.cpp heading.cpp navigator.cpp page.cpp scene.cpp verdict_words.cpp wording.cpp
        display/brush.cpp display/painting.cpp
        export/gif_writer.cpp export/picture_export.cpp export/reel.cpp
        flow/accesses.cpp flow/building.cpp flow/cost_marks.cpp flow/flow.cpp flow/lighting.cpp flow/value_text.cpp
        grid/abridging.cpp grid/arrangement.cpp grid/board.cpp grid/crew.cpp grid/grid_layout.cpp grid/hits.cpp
        grid/seating.cpp grid/shading.cpp grid/sheet.cpp grid/spelling.cpp grid/survey.cpp grid/tableau.cpp
        grid/tiling.cpp grid/draw/canvas.cpp grid/draw/card.cpp grid/draw/movers.cpp grid/draw/overlays.cpp
        grid/draw/panels.cpp grid/draw/routes.cpp grid/draw/ties.cpp grid/draw/words.cpp
        marks/cell_look.cpp marks/cost_tags.cpp marks/lanes.cpp marks/witnesses.cpp
        overview/group_heat.cpp overview/maps.cpp overview/overview_layout.cpp
        rows/columns.cpp rows/figure.cpp rows/hits.cpp rows/linking.cpp rows/parking.cpp rows/pass_layout.cpp
        rows/picture_layout.cpp rows/placing.cpp rows/route.cpp rows/rows_layout.cpp rows/usage.cpp
        rows/draw/cells.cpp rows/draw/cost_overlay.cpp rows/draw/edges.cpp rows/draw/finding_marks.cpp
        rows/draw/frames.cpp rows/draw/labels.cpp rows/draw/lit_cells.cpp rows/draw/pass_canvas.cpp
        rows/draw/picture.cpp rows/draw/travellers.cpp rows/draw/work_items.cpp
        stages/stages.cpp stages/stages_drawing.cpp stages/stages_layout.cpp
    PUBLIC lanescope_analysis lanescope_kit
    PRIVATE GIF::GIF Qt6::Svg)
