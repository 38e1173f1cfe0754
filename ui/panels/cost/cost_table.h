#pragma once

#include "core/analysis/cost/cost.h"
#include "core/recording/timeline.h"

#include <QAbstractTableModel>

class QWidget;

namespace lanescope {

struct CostRow {
    QString label;
    Cost cost;
    /// The step, or the line's first. Absent for the whole pass.
    std::optional<StepIndex> step;
};

// Both start with the whole pass.

/// The steps that playing stops at, numbered as in the diagram.
std::vector<CostRow> costRowsBySteps(const Recording& recording, const Timeline& timeline, PassIndex pass,
                                     const PassCost& cost);
/// Leaves out the lines that only set indices in whole warps.
std::vector<CostRow> costRowsByLines(const Recording& recording, PassIndex pass, const PassCost& cost);

/// A column for each figure of the cost model.
class CostTable : public QAbstractTableModel {
public:
    explicit CostTable(QWidget* owner);

    [[nodiscard]] const std::vector<CostRow>& rows() const { return m_rows; }
    void setRows(std::vector<CostRow> rows);
    /// A negative row for none.
    void setCurrentRow(int row);

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QWidget* m_owner;
    std::vector<CostRow> m_rows;
    int m_currentRow = -1;
};

} // namespace lanescope
