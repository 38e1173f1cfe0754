find_package(GIF 5.1 REQUIRED)
find_package(QCustomPlotQt6 REQUIRED)

lanescope_layer(chart_export
    SOURCES chart_export.cpp
    PUBLIC lanescope_controls
    PRIVATE lanescope_base QCustomPlotQt6::QCustomPlotQt6)

lanescope_layer(export HOT
    SOURCES gif_writer.cpp picture_export.cpp
    PUBLIC lanescope_picture
    PRIVATE GIF::GIF Qt6::Svg)
set_target_properties(lanescope_export PROPERTIES UNITY_BUILD ON)
