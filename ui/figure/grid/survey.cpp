// How a Board is read from a trace.
#include "ui/figure/flow/value_text.h"
#include "ui/figure/grid/crew.h"

#include <cstring>

namespace lanescope::diagram::grid {
namespace {

constexpr int mostCellsMarked = 4096;
/// Of a buffer, for the width of its numbers.
constexpr std::int64_t mostCellsMeasured = 1600;
constexpr int longestRowOfItems = 16;
/// Of each memory, about so many values decide how wide its cells are.
constexpr int textsSampled = 200;

bool holdsOnlyZeros(const BufferState& state) {
    const std::span<const std::byte> bytes = state.values.bytes();
    return bytes.empty() ||
           (bytes.front() == std::byte() && std::memcmp(bytes.data(), bytes.data() + 1, bytes.size() - 1) == 0);
}

/// Whatever stands in an access's brackets becomes a row and a column.
int lettersOnceNamed(std::string_view statement) {
    constexpr int lettersOfPlace = 10;
    int letters = 0;
    int depth = 0;
    char before = ' ';
    for (const char letter : statement) {
        letters += depth > 0 ? 0 : letter != '[' ? 1 : before == ']' ? 0 : lettersOfPlace;
        depth += letter == '[' ? 1 : letter == ']' ? -1 : 0;
        before = letter;
    }
    return letters;
}

class Surveyor {
public:
    Surveyor(const Recording& recording, const DataFlow& flow, Board& board)
        : m_recording(recording), m_trace(*recording.passes[flow.pass].trace), m_flow(flow), m_board(board),
          m_accesses(flow.memories.size()) {}

    void run() {
        for (StepIndex step; step < m_flow.actions.endKey(); ++step) {
            m_board.counts.add(step.value == 0 ? Counts() : m_board.counts.back());
            gather(step);
            followCopies(step);
        }
        placeItems();
        for (Sheet& sheet : m_board.sheets) {
            sheet.side = sideOf(sheet);
        }
        for (Sheet& sheet : m_board.sheets) {
            if (sheet.space == Space::Private) {
                spreadOverItems(sheet);
            }
            measure(sheet);
            measureTexts(sheet);
            sheet.core = sheet.firstRead ? coreOf(m_board, sheet) : Region();
        }
        shade();
    }

private:
    struct Touch {
        StepIndex step;
        ValueIndex value;
        SiteId site;
        ItemIndex item;
        bool writes = false;
    };

    void gather(StepIndex step) {
        const auto add = [&](const Access& access, bool writes) -> Sheet* {
            const Event& event = m_trace.events[access.event];
            if (event.group != m_board.group) {
                return nullptr;
            }
            const StorageIndex memory = m_flow.values[access.value].memory;
            m_accesses[memory].push_back({step, access.value, event.site, event.item, writes});
            return &m_board.sheets[memory];
        };
        if (const Action& action = m_flow.actions[step]; !action.readings.empty() || !action.writes.empty()) {
            const std::string& text = m_recording.program->statements[m_trace.steps[step].statement].text;
            m_board.longestStatement = std::max(m_board.longestStatement, lettersOnceNamed(text));
        }
        Counts& counts = m_board.counts.back();
        for (const Reading& reading : m_flow.actions[step].readings) {
            if (Sheet* sheet = add(reading, false)) {
                sheet->firstRead = sheet->firstRead.value_or(step);
                counts.globalReads += reading.isLoad && sheet->space == Space::Global ? 1 : 0;
                counts.constantReads += reading.isLoad && sheet->space == Space::Constant ? 1 : 0;
                counts.localReads += reading.isLoad && sheet->space == Space::Local ? 1 : 0;
            }
        }
        for (const Access& write : m_flow.actions[step].writes) {
            if (Sheet* sheet = add(write, true)) {
                sheet->firstWrite = sheet->firstWrite.value_or(step);
                sheet->lastWrite = step;
                m_board.result = sheet->isShared() ? sheet->memory : m_board.result;
            }
        }
    }

    void followCopies(StepIndex step) {
        const Action& action = m_flow.actions[step];
        for (DependencyIndex index = action.firstDependency; index < action.endDependency; ++index) {
            const Dependency& dependency = m_flow.dependencies[index];
            const Value& to = m_flow.values[dependency.to];
            if (m_trace.events[dependency.load.value_or(to.event.value())].group != m_board.group) {
                continue;
            }
            const Value& from = m_flow.values[dependency.from];
            const bool isLoaded = m_board.sheets[from.memory].isShared();
            const std::optional<ValueIndex> origin = isLoaded ? dependency.from : m_board.origins[dependency.from];
            Sheet& target = m_board.sheets[to.memory];
            const bool copies = isCopy(m_flow, dependency);
            if (origin && copies) {
                m_board.origins[dependency.to] = origin;
                target.source = m_flow.values[*origin].memory;
            }
            if (!origin) {
                continue;
            }
            Sheet& source = m_board.sheets[m_flow.values[*origin].memory];
            if (copies && target.space == Space::Local) {
                source.stage = source.stage.value_or(to.memory);
            } else if (isLoaded && (!copies || target.isShared())) {
                m_usedInPlace.insert(from.memory);
            }
            m_board.counts.back().uses += source.space == Space::Global && (!copies || target.isShared()) ? 1 : 0;
        }
    }

    void placeItems() {
        const Extent& local = m_recording.plan.passes[m_flow.pass].range.local;
        ItemGrid& items = m_board.items;
        items.ids.size = {static_cast<int>(local[0]), static_cast<int>(local[1]), static_cast<int>(local[2])};
        const Sheet* result = m_board.result ? &m_board.sheets[*m_board.result] : nullptr;
        if (const int count = countOf(items.ids.size); count == items.ids.size[Across]) {
            const bool hasRows = result != nullptr && !result->isWrapped;
            const int columns = std::min(count, hasRows       ? result->extent[Across]
                                                : count > 256 ? 32
                                                              : longestRowOfItems);
            items.ids.size = {columns, (count + columns - 1) / columns, 1};
        }
        if (result == nullptr || result->isWrapped) {
            return;
        }
        const Touch* before = nullptr;
        for (const Touch& touch : m_accesses[result->memory]) {
            if (!touch.writes) {
                continue;
            }
            if (before != nullptr && before->site == touch.site && before->item.value + 1 == touch.item.value &&
                items.placeOf(touch.item)[Across] > 0) {
                items.isSwapped =
                    placeOf(touch)[Across] == placeOf(*before)[Across] && placeOf(touch) != placeOf(*before);
                return;
            }
            before = &touch;
        }
    }

    [[nodiscard]] Place placeOf(const Touch& touch) const {
        return m_board.placeOf(m_flow, m_flow.values[touch.value]);
    }

    /// By its first load that many work-items make: what they share, and what they do not.
    [[nodiscard]] Side sideOf(const Sheet& sheet) const {
        const std::vector<Touch>& all = m_accesses[sheet.memory];
        const auto first = std::ranges::find(all, false, &Touch::writes);
        std::array<std::map<int, std::int64_t>, 2> indexAt;
        std::array follows{true, true};
        for (auto touch = first; touch != all.end() && touch->step == first->step && touch->site == first->site;
             ++touch) {
            const std::int64_t index = m_flow.values[touch->value].index;
            for (const Axis axis : {Across, Down}) {
                follows[axis] &=
                    indexAt[axis].try_emplace(m_board.items.placeOf(touch->item)[axis], index).first->second == index;
            }
        }
        return sheet.space == Space::Private || follows[Across] == follows[Down] || indexAt[Across].size() < 2 ||
                       indexAt[Down].size() < 2
                   ? Side::None
               : follows[Down] ? Side::Left
                               : Side::Above;
    }

    /// An operand's copy in registers stands on the same side, and lies along the result's edge.
    void spreadOverItems(Sheet& sheet) const {
        if (sheet.source) {
            const Sheet& source = m_board.sheets[*sheet.source];
            sheet.side = source.stage ? m_board.sheets[*source.stage].side : source.side;
        }
        const int cells = countOf(sheet.extent);
        sheet.block = sheet.isWrapped && sheet.side == Side::Left
                          ? Place{1, cells, 1}
                          : Place{sheet.extent[Across], cells / sheet.extent[Across], 1};
        for (const Axis axis : axes) {
            sheet.extent[axis] = sheet.block[axis] * m_board.items.extent()[axis];
        }
        sheet.bounds.size = sheet.extent;
    }

    void visit(Sheet& sheet) const {
        sheet.visits.clear();
        sheet.homes.assign(sheet.space == Space::Private ? 0 : m_flow.groupSize, {});
        for (const Touch& touch : m_accesses[sheet.memory]) {
            if (sheet.visits.empty() || sheet.visits.back().step != touch.step) {
                sheet.visits.push_back({touch.step});
            }
            const Place place = placeOf(touch);
            sheet.visits.back().region.add(place);
            if (!sheet.homes.empty() && touch.writes != sheet.firstRead.has_value()) {
                sheet.homes[touch.item.value].add(place);
            }
        }
        sheet.footprint = {};
        for (const Visit& each : sheet.visits) {
            sheet.footprint.add(each.region);
        }
    }

    void measure(Sheet& sheet) const {
        visit(sheet);
        sheet.bounds.add(sheet.footprint);
        if (!sheet.isShared()) {
            return;
        }
        if (countOf(sheet.bounds.size) <= mostCellsMarked) {
            sheet.touched.resize(countOf(sheet.bounds.size));
            for (const Touch& touch : m_accesses[sheet.memory]) {
                sheet.touched[sheet.bounds.numberOf(placeOf(touch))] = true;
            }
        }
        const Region plain = sheet.footprint;
        for (const Axis axis : axes) {
            sheet.wraps[axis] = plain.size[axis] == sheet.extent[axis] && sheet.bounds.size[axis] == sheet.extent[axis];
        }
        if (sheet.wraps[Across] || sheet.wraps[Down] || (sheet.wraps[Deep] && sheet.extent[Deep] > 1)) {
            visit(sheet);
            for (const Axis axis : axes) {
                sheet.wraps[axis] = sheet.footprint.size[axis] < plain.size[axis];
            }
            visit(sheet);
        }
        sheet.wraps[Deep] = sheet.wraps[Deep] && sheet.extent[Deep] > 1;
    }

    void measureTexts(Sheet& sheet) const {
        const std::vector<Touch>& all = m_accesses[sheet.memory];
        for (std::size_t index = 0; index < all.size(); index += all.size() / textsSampled + 1) {
            const std::string text = shortText(m_flow, m_flow.values[all[all.size() - 1 - index].value]);
            sheet.longestText = std::max(sheet.longestText, longestLineOf(text));
        }
        // A small buffer also shows the cells that only other groups touch.
        const Storage& storage = m_flow.memories[sheet.memory];
        if (storage.buffer && storage.length <= mostCellsMeasured) {
            const PassRecord& record = m_recording.passes[m_flow.pass];
            measureTextsIn(record.before[*storage.buffer], storage, sheet);
            measureTextsIn(record.after[*storage.buffer], storage, sheet);
        }
        if (sheet.perCell > 1) {
            sheet.longestText = 2 * sheet.longestText + 1;
        }
    }

    static void measureTextsIn(const BufferState& state, const Storage& storage, Sheet& sheet) {
        const std::span<const std::byte> bytes = state.values.bytes();
        const std::size_t size = storage.element.bytes;
        for (std::size_t offset = 0; size > 0 && offset + size <= bytes.size(); offset += size) {
            if (state.isWritten(offset / sizeOf(state.values.type()))) {
                const std::string text = shortText(storage.element, bytes.subspan(offset, size));
                sheet.longestText = std::max(sheet.longestText, longestLineOf(text));
            }
        }
    }

    void shade() {
        const PassRecord& record = m_recording.passes[m_flow.pass];
        for (Sheet& sheet : m_board.sheets) {
            if (const std::optional<BufferIndex> buffer = m_flow.memories[sheet.memory].buffer) {
                sheet.shading = shadingOf(sheet, record.before[*buffer], record.after[*buffer]);
                sheet.startsBlank = !sheet.firstRead && holdsOnlyZeros(record.before[*buffer]);
            }
            if (m_usedInPlace.contains(sheet.memory) || sheet.firstWrite) {
                sheet.stage.reset();
            }
            if (sheet.stage) {
                sheet.side = m_board.sheets[*sheet.stage].side;
            }
        }
        for (Sheet& sheet : m_board.sheets) {
            if (sheet.source && !sheet.isShared()) {
                sheet.shading = m_board.sheets[*sheet.source].shading;
            }
        }
    }

    const Recording& m_recording;
    const Trace& m_trace;
    const DataFlow& m_flow;
    Board& m_board;
    /// The group's own, in the order of the steps.
    Table<StorageIndex, std::vector<Touch>> m_accesses;
    std::set<StorageIndex> m_usedInPlace;
};

} // namespace

Board::Board(const Recording& recording, const DataFlow& flow, GroupIndex shown)
    : group(shown), slot(flow.slotOf({.group = shown})), origins(flow.values.size()) {
    for (StorageIndex memory; memory < flow.memories.endKey(); ++memory) {
        sheets.add(sheetOf(recording, flow, memory));
    }
    Surveyor(recording, flow, *this).run();
}

} // namespace lanescope::diagram::grid
