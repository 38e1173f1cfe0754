find_library(QSCINTILLA_LIBRARY qscintilla2_qt6 REQUIRED)
lanescope_layer(editor MOC
    SOURCES code_editor.cpp documents.cpp drafts.cpp editor_panel.cpp indentation.cpp
    PUBLIC lanescope_controls lanescope_session
    PRIVATE ${QSCINTILLA_LIBRARY})
