#pragma once

#include "ui/panels/debug/searcher.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace lanescope {

/// A line of the Debug tab, which stands for one place in a list of the debugger's.
class DebugRow : public QWidget {
public:
    virtual void refresh() = 0;
    void edit();

protected:
    DebugRow(Debugger* debugger, std::size_t index, const char* name, const QString& accessibleName);

    Debugger* m_debugger;
    std::size_t m_index;
    QLineEdit* m_field;
};

class BreakpointRow final : public DebugRow {
public:
    BreakpointRow(Debugger* debugger, std::size_t index);

    void refresh() override;

private:
    QCheckBox* m_switch;
    QLabel* m_flaw;
};

/// The one after the last watch is for adding another.
class WatchRow final : public DebugRow {
public:
    WatchRow(Debugger* debugger, Searcher* searcher, std::size_t index);

    void refresh() override;

private:
    /// Throws InputError.
    void showValue(const std::string& watch);

    QLabel* m_value;
    std::vector<QPushButton*> m_runButtons;
    QPushButton* m_remove;
};

/// Gives the keys back to stepping.
void leaveField(QLineEdit* field);

} // namespace lanescope
