find_package(QCustomPlotQt6 REQUIRED)
lanescope_layer(timing
    SOURCES timing_chart.cpp
    PUBLIC lanescope_chart_export lanescope_controls lanescope_cursor
    PRIVATE QCustomPlotQt6::QCustomPlotQt6)
