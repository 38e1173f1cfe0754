lanescope_layer(cost
    SOURCES cost_panel.cpp cost_table.cpp
    PUBLIC lanescope_analysis lanescope_controls lanescope_cursor)
set_target_properties(lanescope_cost PROPERTIES UNITY_BUILD ON)
