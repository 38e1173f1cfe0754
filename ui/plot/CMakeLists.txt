find_package(QCustomPlotQt6 REQUIRED)

lanescope_layer(plot
    SOURCES
        bar_plot.cpp chart.cpp chart_export.cpp chart_view.cpp line_plot.cpp timing_chart.cpp
        study/bar_studies.cpp study/gauge.cpp study/roofline_study.cpp study/size_study.cpp study/study.cpp
    PUBLIC lanescope_kit lanescope_model
    PRIVATE QCustomPlotQt6::QCustomPlotQt6)
