find_package(QCustomPlotQt6 REQUIRED)
lanescope_layer(plot
    SOURCES bar_plot.cpp chart.cpp chart_view.cpp line_plot.cpp
    PUBLIC lanescope_chart_export lanescope_controls lanescope_engine
    PRIVATE QCustomPlotQt6::QCustomPlotQt6)
# So that QCustomPlot's header is read once.
set_target_properties(lanescope_plot PROPERTIES UNITY_BUILD ON)
