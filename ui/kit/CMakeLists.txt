qt_add_resources(theme_resources ${PROJECT_SOURCE_DIR}/resources/themes.qrc)
lanescope_layer(kit
    SOURCES
        controls/background.cpp controls/card.cpp controls/controls.cpp controls/duration_text.cpp
        controls/elided_label.cpp controls/file_dialogs.cpp controls/picker.cpp controls/question.cpp
        controls/row_button.cpp controls/tab_card.cpp
        text/code_text.cpp text/formula.cpp text/markdown.cpp
        theme/style_sheet.cpp theme/theme.cpp theme/widget_theme.cpp
        ${theme_resources}
    PUBLIC Qt6::Concurrent Qt6::Widgets
    PRIVATE lanescope_base)
