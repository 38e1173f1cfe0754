#pragma once

#include "ui/model/cursor.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QTableView;

namespace lanescope {

class CostTable;
struct PassCost;

/// The cost model of the current pass, by step or by line, and the settings that the diagram's overlay shares.
class CostPanel : public QWidget {
public:
    explicit CostPanel(Cursor* cursor);

    [[nodiscard]] QWidget* tools() const { return m_tools; }

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// What a PassCost is worked out from.
    struct Subject {
        std::shared_ptr<const Recording> recording;
        PassIndex pass;
        Hardware hardware;

        bool operator==(const Subject&) const = default;
    };

    void makeTools();
    void adoptChoices();
    /// Takes up what an experiment asks for, and returns to the user's own choices after it.
    void followStaging();
    void showChoices();
    void refresh();
    void listRows();
    void fitColumns();
    void markCurrentRow();

    Cursor* m_cursor;
    CostTable* m_model;
    QTableView* m_table;
    QLabel* m_coverage;
    QWidget* m_tools;
    QComboBox* m_rowChoice;
    QComboBox* m_overlayChoice;
    QComboBox* m_warpChoice;
    QComboBox* m_bankChoice;
    /// What the user has chosen where no experiment had asked for something.
    CostView m_usual;
    Staging m_staging;
    Subject m_subject;
    /// Null while it is being worked out.
    std::shared_ptr<const PassCost> m_cost;
};

} // namespace lanescope
