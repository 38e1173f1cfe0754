#include "ui/figure/grid/crew.h"

#include <limits>

namespace lanescope::diagram::grid {
namespace {

/// A lens holds all that a crew works on, if that reaches no further beyond the crew than a mask of 7 × 7 does.
constexpr int widestMargin = 6;

/// Empty unless most work-items keep to a window like that of one. Those at an edge may reach round it.
Region coreLike(const Board& board, const Sheet& sheet, ItemIndex model) {
    if (model.value >= sheet.homes.size() || countOf(sheet.homes[model.value].size) < 2) {
        return {};
    }
    const auto windowAt = [&](const Place& item) {
        Region window = sheet.homes[model.value];
        for (const Axis axis : axes) {
            window.first[axis] += item[axis] - board.items.placeOf(model)[axis];
        }
        return window;
    };
    int working = 0;
    int alike = 0;
    for (ItemIndex item; item.value < sheet.homes.size(); ++item) {
        if (const Region& home = sheet.homes[item.value]; !home.isEmpty()) {
            ++working;
            alike += windowAt(board.items.placeOf(item)).holds(home) ? 1 : 0;
        }
    }
    return alike > 1 && 4 * alike > 3 * working ? Region{windowAt({}).middle(), board.items.extent()} : Region();
}

} // namespace

/// It is off the diagonal, where rows and columns can be told apart. In a tile it is near the corner, whose crew has
/// the halo in sight. A group that spans a whole image has its edge there, so the middle is more telling.
Place usualPlaceIn(const Place& extent) {
    const auto along = [](int length, int inSmall, int inTile) {
        return length <= 8 ? inSmall : length <= 128 ? inTile : length / 2 + inTile;
    };
    return {along(extent[Across], (3 * extent[Across] - 1) / 4, 2), along(extent[Down], (extent[Down] + 1) / 4, 1),
            (extent[Deep] - 1) / 2};
}

std::vector<Place> crewSizesOf(const Board& board) {
    std::vector<Place> sizes;
    for (const auto& [across, down] :
         {std::pair(12, 8), {8, 8}, {8, 6}, {6, 6}, {8, 4}, {4, 8}, {6, 4}, {4, 4}, {4, 3}, {3, 3}, {4, 2},
          {2, 4},           {3, 2}, {2, 3}, {2, 2}, {1, 4}, {3, 1}, {1, 3}, {2, 1}, {1, 2}, {1, 1}}) {
        if (const Place size = boundedTo({across, down, 1}, board.items.extent());
            std::ranges::count(sizes, size) == 0) {
            sizes.push_back(size);
        }
    }
    return sizes;
}

Region crewAround(const Board& board, const Place& item, const Place& size) {
    Region crew{{}, size};
    for (const Axis axis : axes) {
        crew.first[axis] = std::min(item[axis] / size[axis] * size[axis], board.items.extent()[axis] - size[axis]);
    }
    return crew;
}

Region homeOf(const Board& board, const Sheet& sheet, const Region& crew) {
    Region home;
    if (sheet.space == Space::Private) {
        for (const Axis axis : axes) {
            home.first[axis] = crew.first[axis] * sheet.block[axis];
            home.size[axis] = crew.size[axis] * sheet.block[axis];
        }
        return home;
    }
    for (int number = 0; number < countOf(crew.size); ++number) {
        if (const ItemIndex item = board.items.itemAt(crew.at(number)); item.value < sheet.homes.size()) {
            home.add(sheet.homes[item.value]);
        }
    }
    return home;
}

Place lensSizeFor(const Board& board, const Sheet& sheet, const Place& crewSize) {
    const Region usual = homeOf(board, sheet, crewAround(board, usualPlaceIn(board.items.extent()), crewSize));
    if (sheet.space == Space::Private) {
        return usual.size;
    }
    // The usual crew may be cut short by an edge, or have no part in this sheet.
    Place size = usual.isEmpty() ? sheet.footprint.size : usual.size;
    const Region middle = homeOf(board, sheet, crewAround(board, Region{{}, board.items.extent()}.middle(), crewSize));
    const int side = std::max(crewSize[Across], crewSize[Down]);
    for (const Axis axis : {Across, Down}) {
        size[axis] = std::max(size[axis], middle.size[axis]);
        size[axis] = size[axis] <= side + widestMargin ? size[axis] : side;
    }
    size[Deep] = size[Deep] <= 3 ? size[Deep] : 1;
    return size;
}

ItemIndex itemAtWork(const Board& board, const Sheet& sheet, const Place& place) {
    if (sheet.space == Space::Private) {
        return board.items.itemAt({place[Across] / sheet.block[Across], place[Down] / sheet.block[Down], place[Deep]});
    }
    const auto remoteness = [&](const Region& home) {
        return std::pair(!home.contains(place),
                         home.isEmpty() ? std::numeric_limits<int>::max() : distanceBetween(home.middle(), place));
    };
    return ItemIndex(std::ranges::min_element(sheet.homes, {}, remoteness) - sheet.homes.begin());
}

Region coreOf(const Board& board, const Sheet& sheet) {
    if (sheet.isWrapped || sheet.homes.size() < 2) {
        return {};
    }
    const auto widest =
        std::ranges::max_element(sheet.homes, {}, [](const Region& home) { return countOf(home.size); });
    const Region core = coreLike(board, sheet, ItemIndex(widest - sheet.homes.begin()));
    return core.isEmpty() ? coreLike(board, sheet, board.items.itemAt(usualPlaceIn(board.items.extent()))) : core;
}

} // namespace lanescope::diagram::grid
