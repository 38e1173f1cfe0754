lanescope_layer(inquiry MOC
    SOURCES inquirer.cpp inquiry_card.cpp
    PUBLIC lanescope_analysis lanescope_controls lanescope_cursor)
set_target_properties(lanescope_inquiry PROPERTIES UNITY_BUILD ON)
