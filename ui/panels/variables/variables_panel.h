#pragma once

#include "ui/model/cursor.h"

#include "core/analysis/inquiry/subject.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QTableView;

namespace lanescope {

class VariablesModel;

/// Each private variable in each work-item of one group, just after the current step.
class VariablesPanel : public QWidget {
    Q_OBJECT

public:
    explicit VariablesPanel(Cursor* cursor);

    /// For the row of tabs.
    [[nodiscard]] QWidget* tools() const { return m_tools; }
    /// Turns to a work-item's group and column, unless it is the one that was followed last.
    void follow(std::optional<WorkItem> item);

signals:
    void groupPicked(lanescope::PassIndex pass, lanescope::GroupIndex group);
    void itemPicked(lanescope::WorkItem item);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void listGroups();
    void showFollowedColumn();

    Cursor* m_cursor;
    VariablesModel* m_model;
    QTableView* m_table;
    QLabel* m_nothing;
    QWidget* m_tools;
    QComboBox* m_groupChoice;
    std::vector<GroupIndex> m_groups;
    QStringList m_groupNames;
    /// The one to show, in each pass in which it is traced.
    GroupIndex m_group;
    std::optional<std::pair<GroupIndex, ItemIndex>> m_followed;
};

} // namespace lanescope
