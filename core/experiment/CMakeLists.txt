find_package(Boost 1.74 CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(muparser REQUIRED IMPORTED_TARGET GLOBAL muparser)
pkg_check_modules(tomlplusplus REQUIRED IMPORTED_TARGET GLOBAL tomlplusplus)

lanescope_layer(experiment
    SOURCES
        definition.cpp exercise.cpp experiment.cpp lessons.cpp opening.cpp origin.cpp
        bare/axes.cpp bare/contents.cpp bare/guess.cpp bare/halo.cpp bare/image_formats.cpp bare/launch_writer.cpp
        bare/lengths.cpp bare/names.cpp bare/needs.cpp bare/neighbours.cpp bare/proposal.cpp bare/reading.cpp
        bare/suspects.cpp bare/values.cpp
        cuda/lesson_in_cuda.cpp cuda/lesson_text.cpp
        file/definition_reader.cpp file/definition_writer.cpp file/exercise_reader.cpp file/file_locator.cpp
        file/new_files.cpp file/saving.cpp file/source_file.cpp file/step_reader.cpp
        file/toml_keys.cpp file/toml_table.cpp
        plan/arguments.cpp plan/buffers.cpp plan/condition.cpp plan/definition_plan.cpp plan/device_fit.cpp
        plan/expression.cpp plan/launch.cpp plan/operators.cpp plan/parameters.cpp plan/plan_draft.cpp plan/planner.cpp
        plan/program.cpp plan/rehearsal.cpp plan/images.cpp plan/staging.cpp plan/transfer.cpp
        simulation/simulation_definition.cpp simulation/simulation_reader.cpp
        slips/idle_keys.cpp slips/idle_macros.cpp slips/name_uses.cpp slips/slips.cpp
        slips/unmatched_words.cpp slips/unused_names.cpp
    PUBLIC lanescope_program
    PRIVATE lanescope_input lanescope_reference Boost::headers PkgConfig::muparser PkgConfig::tomlplusplus)

# This part of the layer loops over every element.
lanescope_layer(reference HOT
    SOURCES
        reference/comparison.cpp reference/elementwise.cpp reference/fold.cpp reference/plain_loops.cpp
        reference/kernel_reference.cpp reference/reference.cpp reference/result.cpp reference/selection.cpp
        reference/file/expected_data.cpp reference/file/file_reference.cpp reference/file/rounding.cpp
        reference/file/small_inputs.cpp
        reference/arrival/fold_arrival.cpp reference/arrival/inquiry.cpp reference/arrival/kernel_arrival.cpp
        reference/arrival/kernel_reruns.cpp reference/arrival/map_arrival.cpp reference/arrival/samples.cpp
        reference/arrival/stand_ins.cpp
    PUBLIC lanescope_experiment
    PRIVATE lanescope_input Boost::headers)
