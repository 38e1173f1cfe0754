qt_add_resources(theme_resources ${PROJECT_SOURCE_DIR}/resources/themes.qrc)
lanescope_layer(theme SOURCES style_sheet.cpp theme.cpp widget_theme.cpp ${theme_resources} PUBLIC Qt6::Widgets)
