#pragma once

#include "core/program/source.h"

#include <QWidget>

class QsciScintilla;

namespace lanescope {

struct Theme;

/// An editor for OpenCL C. It holds the file's own bytes, so what the user does not touch stays as it was.
class CodeEditor : public QWidget {
    Q_OBJECT

public:
    CodeEditor();

    [[nodiscard]] std::string bytes() const;
    /// With `undoable`, Undo brings the present text back.
    void setBytes(const std::string& bytes, bool undoable);
    void makeReadOnly();
    /// Lines count from 1.
    void goToLine(int line);
    /// Zero marks none.
    void markCurrentLine(int line);
    /// Writes each message under its line.
    void annotate(const std::vector<Diagnostic>& diagnostics);

signals:
    void edited();

private:
    void applyTheme(const Theme& theme);

    QsciScintilla* m_text;
};

} // namespace lanescope
