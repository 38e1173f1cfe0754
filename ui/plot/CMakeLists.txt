find_package(QCustomPlotQt6 REQUIRED)

lanescope_layer(plot
    SOURCES
        bar_plot.cpp chart.cpp chart_export.cpp chart_view.cpp line_plot.cpp timing_chart.cpp
    PUBLIC lanescope_kit lanescope_model
    PRIVATE QCustomPlotQt6::QCustomPlotQt6)
