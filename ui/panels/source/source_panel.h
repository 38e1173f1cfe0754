#pragma once

#include "ui/kit/controls/card.h"
#include "ui/model/debugger.h"

class QPushButton;

namespace lanescope {

class Listing;

/// The kernel, with the current statement marked and the loop variables above it, one work-item's values beside it,
/// and breakpoints in its margin.
class SourcePanel : public Card {
    Q_OBJECT

public:
    explicit SourcePanel(Debugger* debugger);

    /// What to show while there is no recording, with the lines that kept it from building.
    void setUnrecordedSource(const std::vector<SourceFile>& files, const std::vector<Diagnostic>& diagnostics);

    void setHasEdits(bool hasEdits);
    /// As a click on the number of the current line.
    void clickCurrentMargin(bool edits);

signals:
    void marginClicked(const QString& fileName, int line, bool edits);
    void editRequested(const QString& fileName, int line);
    /// To build and run the CUDA program that this file holds.
    void programRequested(const std::filesystem::path& file);
    void lineClicked(const QString& fileName, int line, lanescope::Direction direction);

private:
    void refresh();
    void showPosition();
    void dimUnreached(const SourceFile& file);
    void showUnrecorded();
    void showValues();
    void showBreakpoints();
    void showFile(const SourceFile& file);

    Debugger* m_debugger;
    Cursor* m_cursor;
    Listing* m_listing;
    QLabel* m_loopVariables;
    QLabel* m_owner;
    QPushButton* m_edit;
    QPushButton* m_runProgram;
    SourceFile m_shown;
    std::weak_ptr<const Recording> m_dimmedFor;
    std::uint32_t m_dimmedFile = 0;
    std::vector<SourceFile> m_unrecordedFiles;
    std::vector<Diagnostic> m_diagnostics;
};

} // namespace lanescope
