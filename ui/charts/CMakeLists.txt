lanescope_layer(charts
    SOURCES bench.cpp chart_panel.cpp comparison_menu.cpp size_study.cpp study.cpp
    PUBLIC lanescope_plot lanescope_session)
set_target_properties(lanescope_charts PROPERTIES UNITY_BUILD ON)
