find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

set(LANESCOPE_PRECOMPILED widgets)
lanescope_layer(commands
    SOURCES
        bench.cpp bench_report.cpp capture.cpp chart_survey.cpp check.cpp claims.cpp command_line.cpp deck.cpp
        devices.cpp diagnosis.cpp export.cpp failure.cpp grade.cpp gradescope.cpp json.cpp list.cpp run.cpp
        run_options.cpp target.cpp terminal.cpp web/site.cpp web/student_page.cpp
    PUBLIC lanescope_engine lanescope_input
    PRIVATE lanescope_capture lanescope_exercise lanescope_figure lanescope_plot lanescope_recording_file
        lanescope_slides lanescope_web CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(lanescope_commands PRIVATE LANESCOPE_VERSION="${PROJECT_VERSION}")
