#pragma once

#include "core/program/source.h"

#include <QWidget>

#include <map>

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
    [[nodiscard]] int caretLine() const;
    /// For each line with a breakpoint, whether that is switched on. The margin takes clicks from the first call on.
    void markBreakpoints(const std::map<int, bool>& lines);
    /// Writes each message under its line.
    void annotate(const std::vector<Diagnostic>& diagnostics);

signals:
    void edited();
    /// With Shift or the right button, it asks for a condition.
    void marginClicked(int line, bool edits);

private:
    void applyTheme(const Theme& theme);

    QsciScintilla* m_text;
};

} // namespace lanescope
