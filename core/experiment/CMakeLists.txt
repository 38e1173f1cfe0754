find_package(Boost 1.74 CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(muparser REQUIRED IMPORTED_TARGET GLOBAL muparser)
pkg_check_modules(tomlplusplus REQUIRED IMPORTED_TARGET GLOBAL tomlplusplus)

lanescope_layer(experiment
    SOURCES
        argument_meaning.cpp buffers.cpp condition.cpp definition.cpp definition_plan.cpp definition_reader.cpp
        definition_writer.cpp device_fit.cpp exercise.cpp exercise_reader.cpp experiment.cpp expression.cpp
        file_locator.cpp launch.cpp lessons.cpp new_files.cpp opening.cpp operators.cpp parameters.cpp plan_draft.cpp
        planner.cpp program.cpp proposal.cpp reference.cpp result.cpp saving.cpp simulation_plan.cpp
        simulation_reader.cpp source_file.cpp step_reader.cpp toml_table.cpp transfer.cpp
        serial/comparison.cpp serial/elementwise.cpp serial/fold.cpp serial/plain_loops.cpp serial/selection.cpp
    PUBLIC lanescope_program
    PRIVATE lanescope_input Boost::headers PkgConfig::muparser PkgConfig::tomlplusplus)
# These loop over every element, so they are optimised in every build type.
set_source_files_properties(serial/comparison.cpp serial/elementwise.cpp serial/fold.cpp serial/selection.cpp
    serial/plain_loops.cpp PROPERTIES COMPILE_OPTIONS -O2)
