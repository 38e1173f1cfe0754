#pragma once

#include "ui/kit/controls/card.h"
#include "ui/model/cursor.h"

class QPushButton;

namespace lanescope {

class Listing;

/// The kernel, with the current statement marked and the loop variables above it.
class SourcePanel : public Card {
    Q_OBJECT

public:
    explicit SourcePanel(Cursor* cursor);

    /// What to show while there is no recording, with the lines that kept it from building.
    void setUnrecordedSource(const std::vector<SourceFile>& files, const std::vector<Diagnostic>& diagnostics);

    void setHasEdits(bool hasEdits);

signals:
    void editRequested(const QString& fileName, int line);
    void lineClicked(const QString& fileName, int line, lanescope::Direction direction);

private:
    void refresh();
    void showPosition();
    void showUnrecorded();
    void showFile(const SourceFile& file);

    Cursor* m_cursor;
    Listing* m_listing;
    QLabel* m_loopVariables;
    QPushButton* m_edit;
    SourceFile m_shown;
    std::vector<SourceFile> m_unrecordedFiles;
    std::vector<Diagnostic> m_diagnostics;
};

} // namespace lanescope
