#include "ui/figure/grid/seating.h"

#include "ui/figure/grid/crew.h"

namespace lanescope::diagram::grid {
namespace {

constexpr std::size_t mostVariablePanels = 4;
constexpr int widestWhole = 72;
constexpr int mostWholeSlices = 8;
/// A buffer that is no larger stays whole beside a crew if there is room, and a mask always does.
constexpr int mostCellsBesideCrew = 64;
constexpr int mostCellsOfMask = 25;

/// What a step reads comes before what it writes.
std::pair<StepIndex, bool> turnOf(const Sheet& sheet) {
    return {sheet.visits.front().step, sheet.firstRead != sheet.visits.front().step};
}

bool isTooLarge(const Sheet& sheet) {
    const Place& size = sheet.bounds.size;
    const int most = sheet.isShared() ? 1600 : 8192;
    return std::max(size[Across], size[Down]) > (sheet.isShared() ? widestWhole : 2 * widestWhole) ||
           size[Deep] > (sheet.isShared() ? mostWholeSlices : 2 * mostWholeSlices) || countOf(size) > most;
}

/// The panel in which a variable can take its turn, if it is to have none of its own.
Panel* panelToShare(const Board& board, const Sheet& sheet, std::vector<Panel>& panels) {
    const auto lastUseOf = [&](const Panel* panel) {
        StepIndex last;
        for (const StorageIndex memory : panel->memories) {
            last = std::max(last, board.sheets[memory].visits.back().step);
        }
        return last;
    };
    std::vector<Panel*> alike;
    for (Panel& panel : panels) {
        const Sheet& other = board.sheets[panel.memories.front()];
        if (other.space == Space::Private && other.extent == sheet.extent && other.side == sheet.side) {
            alike.push_back(&panel);
        }
    }
    if (alike.empty()) {
        return nullptr;
    }
    Panel* idlest = std::ranges::min(alike, {}, lastUseOf);
    const bool isFree = lastUseOf(idlest) < sheet.visits.front().step;
    return alike.size() >= (isFree ? 2 : mostVariablePanels) ? idlest : nullptr;
}

/// Nothing if the sheet is to be shown whole.
std::optional<Place> lensFor(const Board& board, const Sheet& sheet, std::optional<Place> crew, bool prefersImages) {
    if (crew) {
        const Place lens = lensSizeFor(board, sheet, *crew);
        const bool isWhole = sheet.isShared()
                                 ? countOf(sheet.bounds.size) <= (prefersImages ? mostCellsOfMask : mostCellsBesideCrew)
                                 : distanceBetween(lens, sheet.bounds.size) <= (sheet.space == Space::Local ? 1 : 0);
        return isWhole ? std::nullopt : std::optional(lens);
    }
    const Place lens = sheet.lensSize();
    const bool suitsImage =
        sheet.isShared() && !sheet.isWrapped && countOf(sheet.extent) >= std::max(2 * countOf(lens), 100);
    return isTooLarge(sheet) || (prefersImages && suitsImage) ? std::optional(lens) : std::nullopt;
}

/// In the order in which data flows.
std::vector<Panel> panelsOf(const Board& board, std::optional<Place> crew, bool prefersImages) {
    std::vector<const Sheet*> used;
    for (const Sheet& sheet : board.sheets) {
        if (!sheet.visits.empty()) {
            used.push_back(&sheet);
        }
    }
    std::ranges::stable_sort(used, {}, [](const Sheet* sheet) { return turnOf(*sheet); });
    std::vector<Panel> panels;
    for (const Sheet* sheet : used) {
        const std::optional<Place> lens = lensFor(board, *sheet, crew, prefersImages);
        if (lens && sheet->isShared()) {
            panels.push_back({Panel::Kind::Image, {sheet->memory}, {sheet->extent[Across], sheet->extent[Down], 1}});
        }
        if (Panel* shared = sheet->space == Space::Private ? panelToShare(board, *sheet, panels) : nullptr) {
            shared->memories.push_back(sheet->memory);
        } else if (!lens) {
            panels.push_back({Panel::Kind::Whole, {sheet->memory}, sheet->bounds.size});
        } else if (!sheet->stage) {
            panels.push_back({Panel::Kind::Lens, {sheet->memory}, *lens});
        }
    }
    // A buffer's image comes before the small ones beside it, whose labels its beam would cross.
    std::stable_partition(panels.begin(), panels.end(),
                          [](const Panel& panel) { return panel.kind == Panel::Kind::Image; });
    return panels;
}

const Sheet& sheetIn(const Board& board, const Panel& panel) {
    return board.sheets[panel.memories.front()];
}

bool isFramed(const Board& board, const Panel& panel) {
    return panel.kind == Panel::Kind::Lens || !sheetIn(board, panel).isShared();
}

/// From left to right. In the frame, up to `lines` panels of one kind stand one above the other.
Seating inChain(const Board& board, const std::vector<Panel>& panels, int lines, bool hasTwoSides) {
    Seating seating{panels};
    std::map<Zone, std::pair<Seat, Space>> latest;
    for (const Panel& panel : panels) {
        const Sheet& sheet = sheetIn(board, panel);
        const bool isResult = sheet.isShared() && turnOf(sheet).second;
        const Zone zone = isFramed(board, panel) ? Zone::Frame : hasTwoSides && isResult ? Zone::After : Zone::Before;
        Seat seat{zone};
        if (const auto before = latest.find(zone); before != latest.end()) {
            const auto [last, space] = before->second;
            const bool stacks = zone != Zone::Frame
                                    ? last.row < 2
                                    : last.row + 1 < lines &&
                                          (!hasTwoSides || (isResult ? space == Space::Private : space == sheet.space));
            seat = stacks ? Seat{zone, last.column, last.row + 1} : Seat{zone, last.column + 1};
        }
        latest[zone] = {seat, sheet.space};
        seating.seats.push_back(seat);
    }
    seating.merit = hasTwoSides ? 1 : 0.62;
    return seating;
}

/// Operands left of the result and above it, both among the buffers and in the frame. The corners are for words.
std::optional<Seating> inCross(const Board& board, std::vector<Panel> panels) {
    // The variable in which a result is gathered shows all that a lens on the result would.
    if (std::ranges::any_of(panels,
                            [&](const Panel& panel) { return sheetIn(board, panel).space == Space::Private; })) {
        std::erase_if(panels, [&](const Panel& panel) {
            return panel.kind == Panel::Kind::Lens && sheetIn(board, panel).isShared() &&
                   !sheetIn(board, panel).firstRead;
        });
    }
    std::map<std::pair<Zone, Side>, int> counts;
    const auto kindOf = [&](const Panel& panel) {
        return std::pair(isFramed(board, panel) ? Zone::Frame : Zone::Before, sheetIn(board, panel).side);
    };
    for (const Panel& panel : panels) {
        ++counts[kindOf(panel)];
    }
    if (counts[{Zone::Before, Side::Left}] == 0 || counts[{Zone::Before, Side::Above}] == 0) {
        return std::nullopt;
    }
    Seating seating{panels, {}, true, 1.45};
    std::map<std::pair<Zone, Side>, int> taken;
    for (const Panel& panel : panels) {
        const auto [zone, side] = kindOf(panel);
        const int number = taken[{zone, side}]++;
        const int above = counts[{zone, Side::Above}];
        const int column = std::max(counts[{zone, Side::Left}], std::min(above, 1));
        const int row = std::max(above, 1);
        // A second panel without a side stands above the third, to keep the cross compact.
        seating.seats.push_back(side == Side::Left    ? Seat{zone, number, row}
                                : side == Side::Above ? Seat{zone, column, number}
                                                      : Seat{zone, column + (number + 1) / 2,
                                                             number % 2 == 1 || number == 0 ? row : row - 1});
    }
    return seating;
}

} // namespace

std::vector<Seating> seatingsOf(const Board& board, std::optional<Place> crew) {
    std::vector<Seating> seatings;
    for (const bool prefersImages : {false, true}) {
        const std::vector<Panel> panels = panelsOf(board, crew, prefersImages);
        if (prefersImages && std::ranges::equal(panels, seatings.back().panels, {}, &Panel::kind, &Panel::kind)) {
            break;
        }
        const std::size_t first = seatings.size();
        if (std::optional<Seating> cross = inCross(board, panels)) {
            seatings.push_back(std::move(*cross));
        }
        for (const bool hasTwoSides : {true, false}) {
            for (const int lines : {1, 2, 3}) {
                seatings.push_back(inChain(board, panels, lines, hasTwoSides));
            }
        }
        for (Seating& seating : std::span(seatings).subspan(first)) {
            seating.merit *= prefersImages ? 0.85 : 1;
        }
    }
    return seatings;
}

} // namespace lanescope::diagram::grid
