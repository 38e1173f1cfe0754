find_library(QSCINTILLA_LIBRARY qscintilla2_qt6 REQUIRED)

lanescope_layer(panels MOC
    SOURCES
        buffers/buffer_grid.cpp buffers/buffer_panel.cpp buffers/buffer_picture.cpp buffers/buffer_rows.cpp
        buffers/buffer_sheet.cpp buffers/buffer_sheets.cpp buffers/shown_buffers.cpp buffers/summary.cpp
        charts/chart_panel.cpp charts/comparison_menu.cpp
        cost/cost_panel.cpp cost/cost_table.cpp
        debug/debug_panel.cpp debug/debug_rows.cpp debug/searcher.cpp
        diagram/cell_editor.cpp diagram/diagram_view.cpp diagram/diagram_view_input.cpp
        diagram/zoom_bar.cpp
        editor/code_editor.cpp editor/editor_panel.cpp editor/indentation.cpp editor/saving.cpp
        exercise/exercise_panel.cpp exercise/solution_dialog.cpp
        explanation/explanation_panel.cpp
        findings/finding_words.cpp findings/findings_panel.cpp findings/smaller_offer.cpp
        form/buffers_section.cpp form/form_section.cpp form/launch_form.cpp form/passes_section.cpp
        form/program_section.cpp form/reference_section.cpp form/repeat_row.cpp
        inquiry/inquirer.cpp inquiry/inquiry_card.cpp
        source/current_source.cpp source/listing.cpp source/listing_notes.cpp source/source_panel.cpp
        stage/failure_page.cpp stage/progress_pill.cpp stage/stage.cpp
        toolbar/device_picker.cpp toolbar/input_picker.cpp toolbar/lesson_picker.cpp toolbar/parameter_bar.cpp
        toolbar/host_form.cpp toolbar/toolbar.cpp toolbar/verdict_button.cpp
        transport/player.cpp transport/scrubber.cpp transport/transport_bar.cpp transport/transport_button.cpp
        variables/variables_panel.cpp
    PUBLIC lanescope_exercise lanescope_figure lanescope_model lanescope_plot
    PRIVATE ${QSCINTILLA_LIBRARY})
# These loop over every element, so they are optimised in every build type.
set_source_files_properties(buffers/buffer_picture.cpp buffers/buffer_rows.cpp buffers/summary.cpp PROPERTIES
    COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
