#include "ui/figure/flow/draft.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <unordered_map>

namespace lanescope::diagram {
namespace {

/// Walks through the steps, giving each access its cells and each cell its row and column.
class Placer {
public:
    explicit Placer(Draft& draft) : m_draft(draft), m_figure(draft.figure), m_states(m_figure.memories.size()) {
        for (EventIndex event; event < draft.trace.events.endKey(); ++event) {
            if (draft.loads(event) && draft.siteOf(event).kind == SiteKind::Atomic &&
                draft.writesSeenBy(event).empty()) {
                m_states[draft.memoryOf(draft.trace.events[event])].watchedEarly = true;
            }
        }
    }

    /// Buffers that are read early stand above the frames. Others get their row where they are first needed.
    void placeEarlyInputs() {
        constexpr int earlyWrites = 2;
        std::vector<bool> touched(m_figure.memories.size());
        std::vector<std::pair<StorageIndex, StepIndex>> inputs;
        std::vector<bool> suppliers;
        int writes = 0;
        for (m_step = {}; m_step < m_draft.trace.steps.endKey() && writes <= earlyWrites; ++m_step) {
            const Step& step = m_draft.trace.steps[m_step];
            bool makesRow = false;
            for (EventIndex event = step.firstEvent; event < step.endEvent; ++event) {
                if (!m_draft.shown[event.value]) {
                    continue;
                }
                const StorageIndex index = m_draft.memoryOf(m_draft.trace.events[event]);
                const Storage& memory = m_figure.memories[index];
                if (!touched[index.value] && m_draft.loads(event) && !m_draft.readsAhead(event) && memory.buffer &&
                    memory.layout != Storage::Layout::ByItem) {
                    inputs.emplace_back(index, m_step);
                }
                touched[index.value] = true;
                makesRow |= m_draft.writes(event) && !m_draft.parkedSteps[m_step.value];
            }
            writes += makesRow ? 1 : 0;
            if (makesRow && std::ranges::count(suppliers, true) == 0) {
                suppliers = suppliersOf(step);
            }
        }
        // The rows with the most edges go lowest, where those need not squeeze past other rows.
        std::ranges::stable_sort(inputs, {}, [&](const auto& input) {
            const Storage& memory = m_figure.memories[input.first];
            const bool supplies = !suppliers.empty() && suppliers[input.first.value];
            return std::pair(supplies, supplies && (memory.seamless || memory.stride == 1));
        });
        for (const auto& [index, step] : inputs) {
            m_step = step;
            addRow(index, true);
        }
    }

    void place(StepIndex index) {
        m_step = index;
        const Step& step = m_draft.trace.steps[index];
        m_figure.actions.add({});
        if (step.kind == Step::Kind::Barrier) {
            addBarrier();
        }
        for (EventIndex event = step.firstEvent; event < step.endEvent; ++event) {
            if (m_draft.loads(event) && m_draft.readsAhead(event)) {
                placeMessage(event);
            } else if (m_draft.loads(event)) {
                placeLoad(event);
            }
        }
        m_draft.rowsBefore.add(m_figure.rows.endKey());
        for (EventIndex event = step.firstEvent; event < step.endEvent; ++event) {
            if (m_draft.writes(event)) {
                placeWrite(event);
            }
        }
        m_figure.actions[index].row = RowIndex(std::max<std::size_t>(m_figure.rows.size(), 1) - 1);
    }

private:
    struct MemoryState {
        /// By column: the cell from before the pass, and the newest one.
        std::vector<std::optional<CellIndex>> initial;
        std::vector<std::optional<CellIndex>> newest;
        /// The step that last chose the memory's row for writing.
        std::optional<StepIndex> writer;
        /// An atomic found a value from before the pass, perhaps in a cell that a late group writes in an earlier
        /// step. Those values then need a row of their own, above the first that is written.
        bool watchedEarly = false;
        /// ByItem: the columns that elements have in the memory's last row, and how many each work-item has filled.
        std::unordered_map<std::int64_t, int> columns;
        std::vector<int> filled;
    };

    /// For each memory, whether it is a buffer from which a step takes the values that it writes.
    [[nodiscard]] std::vector<bool> suppliersOf(const Step& step) const {
        std::vector<bool> suppliers(m_figure.memories.size());
        Derivation derivation;
        for (EventIndex event = step.firstEvent; event < step.endEvent; ++event) {
            if (!m_draft.writes(event)) {
                continue;
            }
            m_draft.derive(event, derivation);
            for (const Origin& origin : derivation.origins) {
                const StorageIndex memory = m_draft.memoryOf(m_draft.trace.events[origin.event]);
                if (!origin.address && m_figure.memories[memory].buffer) {
                    suppliers[memory.value] = true;
                }
            }
        }
        return suppliers;
    }

    void addBarrier() {
        const bool follows = !m_figure.barriers.empty() && m_figure.barriers.back().rowsAbove == m_figure.rows.size() &&
                             m_figure.barriers.back().late == m_valuesWait;
        m_figure.barriers.push_back(
            {m_step, m_figure.rows.size(), m_valuesWait, follows ? m_figure.barriers.back().rank + 1 : 0});
    }

    void addRow(StorageIndex index, bool source) {
        addEmptyRow(index, source);
        const Storage& memory = m_figure.memories[index];
        if (memory.rows.size() == 1 && memory.layout != Storage::Layout::ByItem && memory.space != Space::Private) {
            addInitialCells(index);
        }
    }

    void addEmptyRow(StorageIndex index, bool source) {
        Storage& memory = m_figure.memories[index];
        MemoryState& state = m_states[index];
        memory.rows.push_back(m_figure.rows.add({.memory = index, .step = m_step, .source = source}));
        if (memory.layout == Storage::Layout::ByItem) {
            state.columns.clear();
            state.filled.assign(m_figure.groups.size() * m_draft.groupSize, 0);
        }
        state.initial.resize(m_figure.columns);
        state.newest.resize(m_figure.columns);
    }

    void addInitialCells(StorageIndex index) {
        const Storage& memory = m_figure.memories[index];
        const std::size_t frames = memory.layout == Storage::Layout::Tiled ? m_figure.groups.size() : 1;
        for (std::size_t frame = 0; frame < frames; ++frame) {
            const bool tile = memory.buffer && memory.layout == Storage::Layout::Tiled;
            const std::int64_t first = tile ? m_figure.groups[frame].value * memory.stride : 0;
            for (std::int64_t element = first; element < std::min(first + memory.stride, memory.length); ++element) {
                const auto column = static_cast<int>(frame * m_figure.frameColumns + memory.indent +
                                                     (element - first) * memory.spacing);
                m_states[index].initial[column] = m_states[index].newest[column] = addInitial(index, column, element);
            }
        }
    }

    CellIndex addCell(StorageIndex index, int column, std::int64_t element) {
        const Storage& memory = m_figure.memories[index];
        const RowIndex row = memory.rows.empty() ? RowIndex() : memory.rows.back();
        const auto firstByte = static_cast<std::uint32_t>(m_figure.bytes.size());
        m_figure.bytes.resize(firstByte + memory.element.bytes);
        return m_figure.cells.add(
            {.memory = index, .row = row, .column = column, .index = element, .step = m_step, .firstByte = firstByte});
    }

    CellIndex addInitial(StorageIndex index, int column, std::int64_t element) {
        const Storage& memory = m_figure.memories[index];
        const CellIndex cell = addCell(index, column, element);
        m_figure.cells[cell].content = Cell::Content::Unset;
        if (memory.buffer && element >= 0 && element < memory.length) {
            const BufferState& state = m_draft.record.before[*memory.buffer];
            const std::size_t offset = element * memory.element.bytes;
            if (state.isWritten(offset / sizeOf(state.values.type()))) {
                fill(cell, state.values.bytes().subspan(offset, memory.element.bytes), 0);
            }
        }
        return cell;
    }

    /// `offset` is where the value starts, counted from the cell's first byte.
    void fill(CellIndex index, std::span<const std::byte> value, std::int64_t offset) {
        Cell& cell = m_figure.cells[index];
        const std::int64_t first = std::max<std::int64_t>(offset, 0);
        const std::int64_t end = std::min(offset + std::ssize(value), std::ssize(m_figure.valueOf(cell)));
        std::memmove(m_figure.bytes.data() + cell.firstByte + first, value.data() + (first - offset), end - first);
        cell.content = Cell::Content::Value;
    }

    void fill(CellIndex cell, const Event& event, std::span<const std::byte> value, std::int64_t element) {
        fill(cell, value, event.offset - element * m_figure.memories[m_draft.memoryOf(event)].element.bytes);
    }

    int columnOf(const Event& event, std::int64_t element) {
        const Storage& memory = m_figure.memories[m_draft.memoryOf(event)];
        const int frame = m_draft.frameOf(event);
        const std::int64_t left = std::int64_t{frame} * m_figure.frameColumns + memory.indent;
        if (memory.layout == Storage::Layout::Shared) {
            return static_cast<int>(memory.indent + element * memory.spacing);
        }
        if (memory.layout == Storage::Layout::Tiled && memory.space == Space::Private) {
            return static_cast<int>(left + (event.item.value * memory.stride + element) * memory.spacing);
        }
        if (memory.layout == Storage::Layout::Tiled) {
            return static_cast<int>(left + (element - (memory.buffer ? event.group.value * memory.stride : 0)) *
                                               memory.spacing);
        }

        MemoryState& state = m_states[m_draft.memoryOf(event)];
        const std::int64_t item = frame * m_draft.groupSize + event.item.value;
        const std::int64_t owner = memory.space == Space::Private ? item : memory.space == Space::Local ? frame : 0;
        const auto [entry, isNew] = state.columns.try_emplace(element * std::ssize(state.filled) + owner);
        if (isNew) {
            entry->second =
                static_cast<int>(left + event.item.value * memory.stride + state.filled[item]++ % memory.stride);
        }
        return entry->second;
    }

    /// Only a load of something older than the pass needs a cell made for it.
    void placeLoad(EventIndex index) {
        const Event& event = m_draft.trace.events[index];
        const StorageIndex memoryIndex = m_draft.memoryOf(event);
        const Storage& memory = m_figure.memories[memoryIndex];
        const Touch touch = m_draft.touchOf(event);
        const bool byItem = memory.layout == Storage::Layout::ByItem;
        if (!m_draft.writesSeenBy(index).empty() && (byItem || memory.rows.empty() || memory.space == Space::Private)) {
            return;
        }
        if (memory.rows.empty() || (byItem && m_figure.rows[memory.rows.back()].step != m_step)) {
            addRow(memoryIndex, true);
        }

        MemoryState& state = m_states[memoryIndex];
        for (std::int64_t part = 0; part < touch.count; ++part) {
            const int column = columnOf(event, touch.shown + part);
            std::optional<CellIndex>& cell = state.initial[column];
            const bool strays = event.fault != Fault::None;
            // A memory that starts with a received row has no older cells, and one made now would hide the write.
            if (!cell && touch.count == 1 && !m_draft.writesSeenBy(index).empty()) {
                return;
            }
            if (!cell || ((byItem || strays) && m_figure.cells[*cell].row != memory.rows.back())) {
                cell = addInitial(memoryIndex, column, indexShown(event, touch.first + part));
                if (strays) {
                    markStray(*cell, index);
                }
            }
            if (!strays && !memory.buffer && memory.space != Space::Local && memory.space != Space::Private) {
                fill(*cell, event, m_draft.trace.valueOf(event, m_draft.siteOf(index)), touch.first + part);
            }
            attach(index, *cell);
        }
    }

    void keepEarlyValues(StorageIndex memory) {
        if (m_states[memory].watchedEarly && m_figure.memories[memory].rows.empty()) {
            addRow(memory, true);
        }
    }

    /// A value from further down the figure is shown where it is received, so that no edge runs upwards.
    void placeMessage(EventIndex index) {
        const Event& event = m_draft.trace.events[index];
        const StorageIndex memory = m_draft.memoryOf(event);
        const std::vector<RowIndex>& rows = m_figure.memories[memory].rows;
        MemoryState& state = m_states[memory];
        keepEarlyValues(memory);
        if (rows.empty() || m_figure.rows[rows.back()].step != m_step || (state.watchedEarly && rows.size() == 1)) {
            addEmptyRow(memory, true);
            m_figure.rows.back().received = true;
        }
        const std::int64_t element = m_draft.touchOf(event).first;
        const int column = columnOf(event, element);
        const CellIndex cell = addCell(memory, column, element);
        m_figure.cells[cell].event = m_draft.writesSeenBy(index).front();
        if (const std::optional<CellIndex> early = state.initial[column]; early && !m_figure.cells[*early].replaced) {
            m_figure.cells[*early].replaced = rows.back();
        }
        fill(cell, event, m_draft.trace.valueOf(event, m_draft.siteOf(index)), element);
        attach(index, cell);
    }

    [[nodiscard]] std::int64_t indexShown(const Event& event, std::int64_t element) const {
        const Storage& memory = m_figure.memories[m_draft.memoryOf(event)];
        return memory.space == Space::Private && memory.length == 1 ? event.item.value : element;
    }

    void markStray(CellIndex cell, EventIndex event) {
        m_figure.cells[cell].content = Cell::Content::OutOfBounds;
        m_figure.cells[cell].event = event;
    }

    void attach(EventIndex event, CellIndex cell) {
        auto& [first, end] = m_draft.cellRanges[event];
        if (first == end) {
            first = static_cast<std::uint32_t>(m_draft.cellsOfEvents.size());
        }
        m_draft.cellsOfEvents.push_back(cell);
        end = static_cast<std::uint32_t>(m_draft.cellsOfEvents.size());
    }

    /// Steps share a row while no barrier parts them and none touches what another wrote there.
    [[nodiscard]] bool canShareRow(StorageIndex index) {
        const Storage& memory = m_figure.memories[index];
        if (memory.rows.empty() || memory.rows.back().value + 1 != m_figure.rows.size() ||
            m_figure.rows.back().source || memory.layout == Storage::Layout::ByItem ||
            (!m_figure.barriers.empty() && m_figure.barriers.back().rowsAbove == m_figure.rows.size())) {
            return false;
        }
        if (m_iteratedStatement == m_draft.trace.steps[m_step].statement) {
            return false;
        }
        const auto writtenInRow = [&](const Event& event, std::int64_t element) {
            const std::optional<CellIndex> cell = m_states[index].newest[columnOf(event, element)];
            return cell && m_figure.cells[*cell].written && m_figure.cells[*cell].row == memory.rows.back();
        };
        const StepIndex first(m_lastWriter.value + 1);
        const EventIndex end = m_draft.trace.steps[m_step].endEvent;
        for (EventIndex other = m_draft.trace.steps[first].firstEvent; other < end; ++other) {
            const Event& event = m_draft.trace.events[other];
            if (m_draft.shown[other.value] && m_draft.memoryOf(event) == index &&
                writtenInRow(event, m_draft.touchOf(event).shown)) {
                return false;
            }
        }
        return true;
    }

    void noteRowOfStatement() {
        const Step& step = m_draft.trace.steps[m_step];
        const Step* earlier = std::exchange(m_lastRowMakers[step.statement], &step);
        const auto& loops = step.iterations;
        const bool iterates = earlier != nullptr && !loops.empty() && earlier->iterations.size() == loops.size() &&
                              std::equal(loops.begin(), loops.end() - 1, earlier->iterations.begin());
        m_iteratedStatement = iterates ? std::optional(step.statement) : std::nullopt;
    }

    void placeWrite(EventIndex index) {
        const Event& event = m_draft.trace.events[index];
        const StorageIndex memory = m_draft.memoryOf(event);
        const Touch touch = m_draft.touchOf(event);
        m_valuesWait = m_draft.parkedSteps[m_step.value];
        if (m_valuesWait) {
            const CellIndex cell = addWritten(index, columnOf(event, 0), 0);
            m_figure.cells[cell].parked = true;
            m_figure.parked.push_back(cell);
            fill(cell, event, m_draft.trace.writtenBy(event, m_draft.siteOf(index)), 0);
            attach(index, cell);
            return;
        }
        if (std::exchange(m_states[memory].writer, m_step) != m_step) {
            keepEarlyValues(memory);
            if (m_lastWriter == m_step || !canShareRow(memory)) {
                addRow(memory, false);
                noteRowOfStatement();
            }
            m_lastWriter = m_step;
        }
        for (std::int64_t part = 0; part < touch.count; ++part) {
            attach(index, writeElement(index, columnOf(event, touch.shown + part), touch.first + part));
        }
    }

    CellIndex addWritten(EventIndex index, int column, std::int64_t element) {
        const Event& event = m_draft.trace.events[index];
        const CellIndex cell = addCell(m_draft.memoryOf(event), column, indexShown(event, element));
        m_figure.cells[cell].event = index;
        m_figure.cells[cell].written = true;
        m_figure.actions[m_step].writes.push_back(cell);
        return cell;
    }

    /// All who write one element in one step share a cell.
    CellIndex writeElement(EventIndex index, int column, std::int64_t element) {
        const Event& event = m_draft.trace.events[index];
        const Storage& memory = m_figure.memories[m_draft.memoryOf(event)];
        std::optional<CellIndex>& newest = m_states[m_draft.memoryOf(event)].newest[column];
        if (!newest || !m_figure.cells[*newest].written || m_figure.cells[*newest].step != m_step) {
            const CellIndex cell = addWritten(index, column, element);
            if (newest && memory.layout != Storage::Layout::ByItem) {
                std::optional<RowIndex>& replaced = m_figure.cells[*newest].replaced;
                replaced = replaced.value_or(memory.rows.back());
                fill(cell, m_figure.valueOf(m_figure.cells[*newest]), 0);
            }
            newest = cell;
        }
        if (event.fault != Fault::None) {
            markStray(*newest, index);
        } else {
            fill(*newest, event, m_draft.trace.writtenBy(event, m_draft.siteOf(index)), element);
        }
        return *newest;
    }

    Draft& m_draft;
    Figure& m_figure;
    Table<StorageIndex, MemoryState> m_states;
    StepIndex m_step;
    StepIndex m_lastWriter = afterAllSteps;
    std::map<StatementId, const Step*> m_lastRowMakers;
    /// The statement of the last row, if its loop has a row for each iteration. The next then needs its own too.
    std::optional<StatementId> m_iteratedStatement;
    bool m_valuesWait = false;
};

} // namespace

void placeCells(Draft& draft) {
    draft.cellRanges.resize(draft.trace.events.size());
    Placer placer(draft);
    placer.placeEarlyInputs();
    for (StepIndex step; step < draft.trace.steps.endKey(); ++step) {
        placer.place(step);
    }
}

} // namespace lanescope::diagram
