#pragma once

#include "ui/model/cursor.h"

#include <QWidget>

class QBoxLayout;
class QPushButton;

namespace lanescope {

class RowButton;

/// What the checks found, what they left out, and what the kernels printed.
class FindingsPanel : public QWidget {
    Q_OBJECT

public:
    explicit FindingsPanel(Cursor* cursor);

    /// For the row of tabs.
    [[nodiscard]] QWidget* tools() const { return m_tools; }
    /// It stands under the findings and clues, whenever there are any.
    void setOffer(QWidget* offer);
    /// Offers the fixed twin of a pitfall.
    void setHasFix(bool hasFix);

signals:
    /// "Findings (2)"
    void titleChanged(const QString& title);
    /// The previous recording had neither findings nor clues, and this one has.
    void findingsAppeared();
    void findingChosen(std::size_t finding);
    void clueChosen(std::size_t clue);
    void checkEverythingRequested();
    void fixRequested();

private:
    void refresh();
    void addFindings(const Recording& recording);
    void addClues(const Recording& recording);
    void addText(const QString& text, const char* role, const char* name = "");
    void markChosen();

    Cursor* m_cursor;
    QBoxLayout* m_column;
    QWidget* m_tools;
    QPushButton* m_checkEverything;
    QPushButton* m_fix;
    std::vector<RowButton*> m_rows;
    QWidget* m_offer = nullptr;
    bool m_hadTrouble = false;
};

} // namespace lanescope
