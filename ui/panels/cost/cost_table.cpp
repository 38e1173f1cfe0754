#include "ui/panels/cost/cost_table.h"

#include "ui/kit/controls/controls.h"
#include "ui/kit/theme/widget_theme.h"

namespace lanescope {
namespace {

struct CostEntry {
    /// Empty where there is nothing to count.
    QString text;
    bool isCostly = false;
};

struct CostColumn {
    const char* title;
    const char* meaning;
    CostEntry (*entryOf)(const Cost&);
};

CostEntry countEntry(std::uint64_t count) {
    return {count == 0 ? QString() : groupedNumber(count)};
}

QString ratioText(std::uint64_t part, std::uint64_t whole) {
    return whole == 0 ? QString() : groupedNumber(part) + " / " + groupedNumber(whole);
}

CostEntry waysEntry(std::uint64_t ways) {
    return {ways == 0 ? QString() : ways == 1 ? "none" : groupedNumber(ways) + "-way", ways > 1};
}

constexpr std::array<CostColumn, 8> costColumns{{
    {"Active", "The share of lanes at work, in the warps that have any",
     [](const Cost& cost) {
         return CostEntry{cost.lanes == 0 ? QString() : QString::number(100 * cost.activeLanes / cost.lanes) + "%"};
     }},
    {"Divergent", "Warps with both working and idle lanes, out of all working warps",
     [](const Cost& cost) {
         return CostEntry{ratioText(cost.divergentWarps, cost.warps), cost.divergentWarps > 0};
     }},
    {"Conflict", "The most different words that a warp asks of one bank of local memory at once",
     [](const Cost& cost) { return waysEntry(cost.conflictWays); }},
    {"Sectors / ideal", "The 32-byte sectors of global memory touched, and how few could hold the same bytes",
     [](const Cost& cost) {
         return CostEntry{ratioText(cost.sectors, cost.idealSectors), cost.sectors > cost.idealSectors};
     }},
    {"Contention", "The most atomics that meet on one cell in one step",
     [](const Cost& cost) { return waysEntry(cost.contention); }},
    {"Barriers", "The barriers that a work-group passes", [](const Cost& cost) { return countEntry(cost.barriers); }},
    {"Work", "Operations on data, by all work-items", [](const Cost& cost) { return countEntry(cost.work); }},
    {"Span", "Operations on data that must follow one another", [](const Cost& cost) { return countEntry(cost.span); }},
}};

QString statementText(const ProgramMap& program, const Step& step) {
    return toQt(program.statements[step.statement].text);
}

/// Says so in the first row if the others do not add up to it.
std::vector<CostRow> withUnlistedStepsNoted(std::vector<CostRow> rows) {
    std::uint64_t unlisted = rows.front().cost.steps;
    for (std::size_t row = 1; row < rows.size(); ++row) {
        unlisted -= rows[row].cost.steps;
    }
    if (unlisted > 0) {
        rows.front().label += ", with " + counted(unlisted, "unlisted step");
    }
    return rows;
}

} // namespace

std::vector<CostRow> costRowsBySteps(const Recording& recording, const Timeline& timeline, PassIndex pass,
                                     const PassCost& cost) {
    std::vector<CostRow> rows{{"Whole pass", cost.total}};
    for (const Position& stop : timeline.stops()) {
        if (stop.pass != pass || !stop.step) {
            continue;
        }
        QString text = statementText(*recording.program, recording.passes[pass].trace->steps[*stop.step]);
        Cost sum = cost.steps[*stop.step];
        if (const std::optional<StepIndex> first = timeline.firstStepAt(stop)) {
            sum = {};
            for (StepIndex step = *first; step <= *stop.step; ++step) {
                sum += cost.steps[step];
            }
            text.prepend("… ");
        }
        rows.push_back({QString::number(rows.size()).leftJustified(2) + " " + text, sum, stop.step});
    }
    return withUnlistedStepsNoted(std::move(rows));
}

std::vector<CostRow> costRowsByLines(const Recording& recording, PassIndex pass, const PassCost& cost) {
    const ProgramMap& program = *recording.program;
    const Trace& trace = *recording.passes[pass].trace;
    std::map<SourceLocation, StepIndex> firstSteps;
    for (StepIndex step; step < trace.steps.endKey(); ++step) {
        if (trace.steps[step].kind != Step::Kind::Control || cost.steps[step].divergentWarps > 0) {
            firstSteps.try_emplace(lineOfStep(program, trace.steps[step]), step);
        }
    }
    const bool oneFile = firstSteps.empty() || firstSteps.begin()->first.file == firstSteps.rbegin()->first.file;
    std::vector<CostRow> rows{{"Whole pass", cost.total}};
    for (const auto& [line, step] : firstSteps) {
        const QString file =
            oneFile || line.file >= program.files.size() ? "" : toQt(program.files[line.file].name) + ":";
        rows.push_back(
            {file + QString::number(line.line).leftJustified(2) + " " + statementText(program, trace.steps[step]),
             cost.lines.at(line), step});
    }
    return withUnlistedStepsNoted(std::move(rows));
}

CostTable::CostTable(QWidget* owner) : QAbstractTableModel(owner), m_owner(owner) {}

void CostTable::setRows(std::vector<CostRow> rows) {
    beginResetModel();
    m_rows = std::move(rows);
    m_currentRow = -1;
    endResetModel();
}

void CostTable::setCurrentRow(int row) {
    for (const int changed : {std::exchange(m_currentRow, row), row}) {
        if (changed >= 0) {
            emit dataChanged(index(changed, 0), index(changed, columnCount({}) - 1));
        }
    }
}

int CostTable::rowCount(const QModelIndex& /*parent*/) const {
    return static_cast<int>(m_rows.size());
}

int CostTable::columnCount(const QModelIndex& /*parent*/) const {
    return static_cast<int>(costColumns.size()) + 1;
}

QVariant CostTable::data(const QModelIndex& index, int role) const {
    const CostRow& row = m_rows[index.row()];
    const bool isLabel = index.column() == 0;
    const CostEntry entry = isLabel ? CostEntry{row.label} : costColumns[index.column() - 1].entryOf(row.cost);
    const Theme& theme = themeOf(m_owner);
    const QFont::Weight weight = entry.isCostly || !row.step ? QFont::DemiBold : QFont::Normal;
    switch (role) {
    case Qt::DisplayRole:
        return entry.text.isEmpty() ? "·" : entry.text;
    case Qt::ToolTipRole:
        return isLabel ? plainToolTip(row.label) : QVariant();
    case Qt::TextAlignmentRole:
        return static_cast<int>(isLabel ? Qt::AlignLeft | Qt::AlignVCenter : Qt::AlignCenter);
    case Qt::FontRole:
        return isLabel && row.step ? theme.codeFont(12) : theme.font(13, weight);
    case Qt::ForegroundRole:
        return entry.text.isEmpty() ? theme.faint : entry.isCostly ? theme.problem : theme.text;
    case Qt::BackgroundRole:
        return index.row() == m_currentRow ? theme.writtenFill : row.step ? theme.card : theme.idleFill;
    default:
        return {};
    }
}

QVariant CostTable::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
        return {};
    }
    if (section == 0) {
        return QString();
    }
    return role == Qt::DisplayRole ? costColumns[section - 1].title : costColumns[section - 1].meaning;
}

} // namespace lanescope
