find_package(Boost REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(muparser REQUIRED IMPORTED_TARGET GLOBAL muparser)
pkg_check_modules(tomlplusplus REQUIRED IMPORTED_TARGET GLOBAL tomlplusplus)

lanescope_layer(experiment
    SOURCES
        argument_meaning.cpp
        buffers.cpp definition.cpp definition_reader.cpp definition_writer.cpp device_fit.cpp experiment.cpp
        exercise.cpp
        expression.cpp launch.cpp lessons.cpp opening.cpp operators.cpp parameters.cpp planner.cpp program.cpp
        proposal.cpp reference.cpp result.cpp saving.cpp simulation_plan.cpp simulation_reader.cpp toml_table.cpp
        transfer.cpp
        serial/comparison.cpp serial/elementwise.cpp serial/fold.cpp serial/plain_loops.cpp serial/selection.cpp
    PUBLIC lanescope_program
    PRIVATE lanescope_input Boost::headers PkgConfig::muparser PkgConfig::tomlplusplus)
# These loop over every element, so they are optimised in every build type.
set_source_files_properties(serial/comparison.cpp serial/elementwise.cpp serial/fold.cpp serial/selection.cpp
    serial/plain_loops.cpp PROPERTIES COMPILE_OPTIONS -O2)
