lanescope_layer(compare MOC
    SOURCES compare_page.cpp compare_side.cpp comparison.cpp difference_marks.cpp differences.cpp
    PUBLIC lanescope_controls lanescope_session
    PRIVATE lanescope_analysis lanescope_buffers lanescope_diagram lanescope_stage lanescope_toolbar lanescope_transport)
set_target_properties(lanescope_compare PROPERTIES UNITY_BUILD ON)
