lanescope_layer(recording HOT
    SOURCES alignment.cpp atomic_chain.cpp binding.cpp caption_template.cpp cell_order.cpp decode.cpp
        default_caption.cpp event_reader.cpp finding.cpp folds/extents.cpp folds/fold.cpp folds/fold_caption.cpp
        group_log.cpp step_words.cpp links.cpp memory.cpp narration.cpp timeline.cpp trace.cpp unreached.cpp
        completeness.cpp source_place.cpp wording.cpp
        shape/discovery.cpp shape/flat_launch.cpp shape/pitch.cpp shape/shapes.cpp shape/walks.cpp
    PUBLIC lanescope_program)
add_subdirectory(file)
