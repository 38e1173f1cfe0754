#pragma once

#include "ui/panels/debug/debug_rows.h"

class QBoxLayout;
class QScrollArea;

namespace lanescope {

/// The breakpoints and the watches, with the work-item that they are shown for.
class DebugPanel : public QWidget {
public:
    explicit DebugPanel(Debugger* debugger);

    /// For the row of tabs.
    [[nodiscard]] QWidget* tools() const { return m_tools; }
    [[nodiscard]] Searcher* searcher() const { return m_searcher; }

    void editCondition(std::size_t breakpoint);
    void editNewWatch();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void makeTools();
    void listRows();
    void showValues();
    void showStatus();
    void chooseTypedItem();
    void edit(DebugRow* row);

    Debugger* m_debugger;
    Searcher* m_searcher;
    QWidget* m_tools;
    QLineEdit* m_item;
    QLabel* m_status;
    QLabel* m_hint;
    QScrollArea* m_page = nullptr;
    QBoxLayout* m_breakpointColumn;
    QBoxLayout* m_watchColumn;
    std::vector<DebugRow*> m_breakpoints;
    std::vector<DebugRow*> m_watches;
};

} // namespace lanescope
