// The rules for rows:
// 1. What a step writes to one memory is a row. It joins the row above instead, if that shows the same memory and
//    nothing orders the two: no barrier, no element in common, and no loop that repeats the statement.
// 2. A value that no row above shows gets a source row where it is first loaded. A memory's first row shows all of its
//    band, and a ByItem band has a source row for each step.
// 3. The buffers that are loaded for the first rows stand at the top. Those that supply values come last among them, so
//    that their edges need not pass the others.
#include "ui/figure/rows/draft.h"

#include <algorithm>
#include <set>

namespace lanescope::diagram {
namespace {

constexpr int firstRowCount = 3;
/// Of a pass that was not traced. The buffer inspector has the rest.
constexpr std::int64_t mostUntracedElements = 256;

class Placer {
public:
    explicit Placer(Draft& draft)
        : m_draft(draft), m_figure(draft.figure), m_flow(draft.flow), m_states(m_flow.memories.size()) {
        m_figure.cellOf.resize(m_flow.values.size());
    }

    void placeInputs() {
        std::set<StorageIndex> touched;
        std::set<StorageIndex> suppliers;
        std::vector<std::pair<StorageIndex, StepIndex>> inputs;
        int rows = 0;
        for (StepIndex step; step < m_flow.actions.endKey() && rows < firstRowCount; ++step) {
            const Action& action = m_flow.actions[step];
            for (const Reading& reading : action.readings) {
                const Value& value = m_flow.values[reading.value];
                if (touched.insert(value.memory).second && value.origin != Value::Origin::Received &&
                    m_flow.memories[value.memory].buffer && !m_figure.bands[value.memory].isByItem()) {
                    inputs.emplace_back(value.memory, step);
                }
            }
            for (const Access& write : action.writes) {
                touched.insert(m_flow.values[write.value].memory);
            }
            if (!action.writes.empty() && !m_draft.parkedSteps[step.value]) {
                ++rows;
                suppliers = suppliers.empty() ? buffersSupplying(action) : suppliers;
            }
        }
        // A narrow row lets edges pass on both sides, but its own fan out the widest.
        std::ranges::stable_sort(inputs, {}, [&](const auto& input) {
            const Band& band = m_figure.bands[input.first];
            return suppliers.contains(input.first) ? 1 + (band.seamless || band.stride == 1 ? 1 : 0) : 0;
        });
        for (const auto& [memory, step] : inputs) {
            addRow({.memory = memory, .step = step, .source = true});
        }
    }

    void place(StepIndex step) {
        m_step = step;
        m_figure.actions.add({});
        if (m_draft.trace.steps[step].kind == Step::Kind::Barrier) {
            addBarrier();
        }
        for (const Value::Origin origin : {Value::Origin::Older, Value::Origin::Received}) {
            for (const Reading& reading : m_flow.actions[step].readings) {
                if (reading.isLoad && m_flow.values[reading.value].origin == origin) {
                    placeSource(reading, origin == Value::Origin::Received);
                }
            }
        }
        m_draft.rowsBefore.add(m_figure.rows.endKey());
        for (const Access& write : m_flow.actions[step].writes) {
            placeWrite(write);
        }
        m_figure.actions[step].row = RowIndex(std::max<std::size_t>(m_figure.rows.size(), 1) - 1);
    }

    void addRow(const Row& row) {
        Band& band = m_figure.bands[row.memory];
        // An atomic may find an old value after a step has replaced it, so the old ones need a row of their own.
        if (band.rows.empty() && (!row.source || row.received) && m_draft.usages[row.memory].watched) {
            addRow({.memory = row.memory, .step = row.step, .source = true});
        }
        band.rows.push_back(m_figure.rows.add(row));
        BandState& state = m_states[row.memory];
        state.newest.resize(m_figure.columns);
        if (band.isByItem()) {
            state.columns.clear();
            state.filled.assign(m_flow.groups.size() * m_draft.groupSize, 0);
        } else if (band.rows.size() == 1 && !row.received && m_flow.memories[row.memory].space != Space::Private) {
            addOlderCells(row.memory);
        }
    }

private:
    struct BandState {
        /// By column.
        std::vector<std::optional<CellIndex>> newest;
        /// The step that last chose the band's row for writing.
        std::optional<StepIndex> writer;
        /// ByItem: the columns that elements have in the last row, and how many each work-item has filled.
        std::unordered_map<std::uint64_t, std::int64_t> columns;
        std::vector<int> filled;
    };

    [[nodiscard]] std::set<StorageIndex> buffersSupplying(const Action& action) const {
        std::set<StorageIndex> buffers;
        for (DependencyIndex index = action.firstDependency; index < action.endDependency; ++index) {
            const Dependency& dependency = m_flow.dependencies[index];
            if (const StorageIndex memory = m_flow.values[dependency.from].memory;
                !dependency.address && m_flow.memories[memory].buffer) {
                buffers.insert(memory);
            }
        }
        return buffers;
    }

    void addBarrier() {
        const bool follows = !m_figure.barriers.empty() && m_figure.barriers.back().rowsAbove == m_figure.rows.size() &&
                             m_figure.barriers.back().late == m_valuesWait;
        m_figure.barriers.push_back(
            {m_step, m_figure.rows.size(), m_valuesWait, follows ? m_figure.barriers.back().rank + 1 : 0});
    }

    /// The element that a band starts with in a frame.
    [[nodiscard]] std::int64_t firstElementOf(StorageIndex memory, std::uint32_t frame) const {
        const Band& band = m_figure.bands[memory];
        const bool isTile = band.kind == Band::Kind::Tiled && m_flow.memories[memory].buffer;
        return isTile ? m_flow.groups[frame].value * band.stride : 0;
    }

    int columnOf(const Value& value, std::uint32_t frame, ItemIndex item) {
        const Band& band = m_figure.bands[value.memory];
        const std::int64_t frameStart = band.kind == Band::Kind::Shared ? 0 : frame * m_figure.frameColumns;
        const bool perItem = band.isByItem() || m_flow.memories[value.memory].space == Space::Private;
        const std::int64_t left = frameStart + band.indent + (perItem ? item.value * band.stride * band.spacing : 0);
        if (!band.isByItem()) {
            const std::int64_t element = m_flow.nearIndexOf(value) - firstElementOf(value.memory, frame);
            return static_cast<int>(left + element * band.spacing);
        }
        BandState& state = m_states[value.memory];
        const auto [entry, isNew] = state.columns.try_emplace(m_flow.keyOf(value));
        if (isNew) {
            entry->second = left + state.filled[frame * m_draft.groupSize + item.value]++ % band.stride;
        }
        return static_cast<int>(entry->second);
    }

    int columnOf(const Access& access) {
        const Event& event = m_draft.trace.events[access.event];
        return columnOf(m_flow.values[access.value], m_flow.slotOf(event), event.item);
    }

    /// In the last row of its memory.
    CellIndex addCell(ValueIndex value, int column) {
        const StorageIndex memory = m_flow.values[value].memory;
        const RowIndex row = m_figure.bands[memory].rows.back();
        const CellIndex cell = m_figure.cells.add({value, row, column});
        if (const std::optional<CellIndex> older = std::exchange(m_states[memory].newest[column], cell)) {
            m_figure.cells[*older].replaced = row;
        }
        return cell;
    }

    void addOlderCells(StorageIndex index) {
        const Storage& memory = m_flow.memories[index];
        const Band& band = m_figure.bands[index];
        const std::size_t frames = band.kind == Band::Kind::Tiled ? m_flow.groups.size() : 1;
        for (std::uint32_t frame = 0; frame < frames; ++frame) {
            Value element{index, memory.space == Space::Local ? frame : 0, firstElementOf(index, frame)};
            for (const std::int64_t end = std::min(element.index + band.stride, memory.length); element.index < end;
                 ++element.index) {
                const ValueIndex value = m_flow.older(m_draft.record, element);
                m_figure.cellOf.resize(m_flow.values.size());
                m_figure.cellOf[value] = addCell(value, columnOf(element, frame, {}));
            }
        }
    }

    void placeSource(const Access& load, bool received) {
        const StorageIndex memory = m_flow.values[load.value].memory;
        const Band& band = m_figure.bands[memory];
        const auto isThisSteps = [&](const Row& row) { return row.step == m_step && row.received == received; };
        if (band.rows.empty() || ((received || band.isByItem()) && !isThisSteps(m_figure.rows[band.rows.back()]))) {
            addRow({.memory = memory, .step = m_step, .source = true, .received = received});
        }
        std::optional<CellIndex>& first = m_figure.cellOf[load.value];
        if (first && !band.isByItem()) {
            return;
        }
        const int column = columnOf(load);
        const std::optional<CellIndex> there = m_states[memory].newest[column];
        const bool isShown = !received && there && m_figure.cells[*there].row == band.rows.back();
        const CellIndex cell = isShown ? *there : addCell(load.value, column);
        first = first.value_or(cell);
        if (cell != first) {
            m_draft.copies[{load.value, m_step}] = cell;
        }
    }

    [[nodiscard]] bool joinsLastRow(StorageIndex memory) {
        const Band& band = m_figure.bands[memory];
        if (band.rows.empty() || band.rows.back().value + 1 != m_figure.rows.size() || m_figure.rows.back().source ||
            band.isByItem() || m_lastWriter == m_step || m_repeatedStatement == m_draft.trace.steps[m_step].statement ||
            (!m_figure.barriers.empty() && m_figure.barriers.back().rowsAbove == m_figure.rows.size())) {
            return false;
        }
        const auto meetsRow = [&](const Access& access) {
            const bool isOwn = m_flow.values[access.value].memory == memory;
            const std::optional<CellIndex> cell = isOwn ? m_states[memory].newest[columnOf(access)] : std::nullopt;
            return cell && m_figure.valueOf(*cell).isWritten() && m_figure.cells[*cell].row == band.rows.back();
        };
        for (StepIndex step(m_lastWriter.value + 1); step <= m_step; ++step) {
            const Action& action = m_flow.actions[step];
            if (std::ranges::any_of(action.writes, meetsRow) ||
                std::ranges::any_of(action.readings,
                                    [&](const Reading& read) { return read.isLoad && meetsRow(read); })) {
                return false;
            }
        }
        return true;
    }

    void chooseRow(StorageIndex memory) {
        if (!joinsLastRow(memory)) {
            addRow({.memory = memory, .step = m_step});
            const Step& step = m_draft.trace.steps[m_step];
            const Step* earlier = std::exchange(m_lastRowMakers[step.statement], &step);
            const auto& loops = step.iterations;
            const bool repeats = earlier != nullptr && !loops.empty() && earlier->iterations.size() == loops.size() &&
                                 std::equal(loops.begin(), loops.end() - 1, earlier->iterations.begin());
            m_repeatedStatement = repeats ? std::optional(step.statement) : std::nullopt;
        }
        m_lastWriter = m_step;
    }

    void placeWrite(const Access& write) {
        if (m_figure.cellOf[write.value]) {
            return;
        }
        const StorageIndex memory = m_flow.values[write.value].memory;
        m_valuesWait = m_draft.parkedSteps[m_step.value];
        if (m_valuesWait) {
            m_figure.parked.push_back(m_figure.cells.add({write.value, {}, columnOf(write), true}));
        } else {
            if (std::exchange(m_states[memory].writer, m_step) != m_step) {
                chooseRow(memory);
            }
            addCell(write.value, columnOf(write));
        }
        const CellIndex cell(m_figure.cells.size() - 1);
        m_figure.cellOf[write.value] = cell;
        m_figure.actions[m_step].writes.push_back(cell);
    }

    Draft& m_draft;
    Figure& m_figure;
    DataFlow& m_flow;
    Table<StorageIndex, BandState> m_states;
    StepIndex m_step;
    StepIndex m_lastWriter = afterAllSteps;
    std::map<StatementId, const Step*> m_lastRowMakers;
    /// The statement of the last row, if its loop has a row for each iteration.
    std::optional<StatementId> m_repeatedStatement;
    bool m_valuesWait = false;
};

} // namespace

void placeCells(Draft& draft) {
    Placer placer(draft);
    placer.placeInputs();
    for (StepIndex step; step < draft.trace.steps.endKey(); ++step) {
        placer.place(step);
    }
}

void placeBuffers(Draft& draft) {
    Figure& figure = draft.figure;
    draft.usages.resize(figure.bands.size());
    Placer placer(draft);
    for (StorageIndex index; index < figure.bands.endKey(); ++index) {
        const Storage& memory = draft.flow.memories[index];
        figure.bands[index].stride = std::min(memory.length, mostUntracedElements);
        figure.frameColumns = figure.columns = std::max(figure.columns, static_cast<int>(figure.bands[index].stride));
        placer.addRow({.memory = index, .source = !memory.isResult});
        if (!memory.isResult) {
            figure.firstFramedRow = figure.endFramedRow = figure.rows.endKey();
        }
    }
}

} // namespace lanescope::diagram
