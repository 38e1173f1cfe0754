#include "core/analysis/cause/patterns.h"
#include "core/analysis/phrases.h"
#include "core/recording/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope {
namespace {

struct Spot {
    std::size_t position = 0;
    std::size_t row = 0;
    std::size_t column = 0;
    std::size_t channel = 0;
};

struct Region {
    /// Follows "5 of 16 values are wrong:".
    std::string words;
    std::function<bool(const Spot&)> holds;
};

/// Some rows, columns or channels.
class Axis {
public:
    explicit Axis(std::size_t length) : m_isIn(std::max<std::size_t>(length, 1)) {}

    void add(std::size_t place) { m_isIn[place % m_isIn.size()] = true; }
    [[nodiscard]] bool holds(std::size_t place) const { return m_isIn[place % m_isIn.size()]; }
    [[nodiscard]] bool isWhole() const { return std::ranges::count(m_isIn, false) == 0; }

    /// Closes the gaps that values which are right by chance would leave.
    void fillIfDense() {
        const std::vector<std::uint64_t> all = places();
        if (4 * all.size() > 3 * (all.back() - all.front() + 1)) {
            std::fill_n(m_isIn.begin() + static_cast<std::ptrdiff_t>(all.front()), all.back() - all.front() + 1, true);
        }
    }

    /// "rows 0–3"
    [[nodiscard]] std::string name(std::string_view one, std::string_view several) const {
        const std::vector<std::uint64_t> all = places();
        return fmt::format("{} {}", all.size() == 1 ? one : several, listNumbers(all));
    }

private:
    [[nodiscard]] std::vector<std::uint64_t> places() const {
        std::vector<std::uint64_t> all;
        for (std::size_t place = 0; place < m_isIn.size(); ++place) {
            if (m_isIn[place]) {
                all.push_back(place);
            }
        }
        return all;
    }

    std::vector<bool> m_isIn;
};

class RegionSearch {
public:
    explicit RegionSearch(const WrongValues& compared) : m_compared(compared), m_shape(compared.shape()) {
        const Plan& plan = compared.recording().plan;
        const auto writer = compared.writerAt(compared.firstWrong());
        m_range = (writer ? plan.passes[writer->pass] : plan.passes.back()).range;
        m_tileColumns = m_range.dimensions > 1 || !m_shape.isGrid() ? m_range.local[0] : m_shape.columns();
        m_tileRows = m_range.dimensions > 1 && m_shape.isGrid() ? m_range.local[1] : m_shape.rows();
    }

    /// The first of the regions that hold every wrong value and hardly more right ones than the tightest does.
    [[nodiscard]] std::string describe() const {
        constexpr double leastFill = 0.5;
        std::vector<Region> regions = byWriter();
        std::ranges::move(byTile(), std::back_inserter(regions));
        std::ranges::move(byPlace(), std::back_inserter(regions));
        std::vector<double> fills;
        std::ranges::transform(regions, std::back_inserter(fills), [&](const Region& each) { return fillOf(each); });
        const double best = std::ranges::max(fills);
        if (best < leastFill) {
            return "";
        }
        // Where nearly all is wrong, it is the few right values that tell the regions apart.
        const auto wrong = static_cast<double>(m_compared.wrongCount());
        const double slack = 0.1 * std::min(wrong / best, static_cast<double>(m_compared.size()) - wrong);
        const auto chosen =
            std::ranges::find_if(fills, [&](double fill) { return fill > 0 && wrong / fill <= wrong / best + slack; });
        // A few values in a region are right by chance.
        constexpr double nearlyAll = 0.8;
        const std::string& words = regions[static_cast<std::size_t>(chosen - fills.begin())].words;
        return *chosen < nearlyAll ? fmt::format("{:.0f}% of {}", 100 * *chosen, words) : words;
    }

private:
    /// Stops once `visit` gives false.
    template <class Visitor>
    bool allSpots(Visitor visit) const {
        for (Spot spot; spot.position < m_compared.size(); ++spot.position) {
            if (!visit(spot)) {
                return false;
            }
            spot.channel = (spot.channel + 1) % m_shape.channels;
            if (spot.channel == 0 && ++spot.column == m_shape.columns()) {
                spot.column = 0;
                spot.row = (spot.row + 1) % m_shape.rows();
            }
        }
        return true;
    }

    template <class Visitor>
    void forEachWrong(Visitor visit) const {
        allSpots([&](const Spot& spot) {
            if (m_compared.isWrong(spot.position)) {
                visit(spot);
            }
            return true;
        });
    }

    /// The share of a region that is wrong. Zero if it is everything, or misses a wrong value.
    [[nodiscard]] double fillOf(const Region& region) const {
        std::size_t size = 0;
        const bool holdsAll = allSpots([&](const Spot& spot) {
            const bool isIn = region.holds(spot);
            size += isIn ? 1 : 0;
            return isIn || !m_compared.isWrong(spot.position);
        });
        return holdsAll && size < m_compared.size()
                   ? static_cast<double>(m_compared.wrongCount()) / static_cast<double>(size)
                   : 0;
    }

    [[nodiscard]] std::vector<Region> byWriter() const {
        if (m_compared.recording().footprints.empty()) {
            return {};
        }
        const auto writer = [this](const Spot& spot) { return m_compared.writerAt(spot.position); };
        std::vector<Region> regions{{"those that nothing wrote", [=](const Spot& spot) { return !writer(spot); }}};
        const auto own = m_compared.writerAt(m_compared.firstWrong());
        // A group that writes one value says no more than that value's index.
        if (!own || 2 * m_range.groupCount() > m_compared.size()) {
            return regions;
        }
        const GroupIndex last(m_range.groupCount() - 1);
        const auto add = [&](const std::string& words, const auto& test) {
            regions.push_back({words, [=](const Spot& spot) {
                                   const auto found = writer(spot);
                                   return found && test(*found);
                               }});
        };
        add("those of every work-group but the first", [](const auto& each) { return each.group != GroupIndex(); });
        add("those of every work-group but the last", [=](const auto& each) { return each.group != last; });
        if (own->group != last || m_compared.size() % m_range.groupSize() == 0) {
            add("those of " + nameGroup(m_range, own->group),
                [=](const auto& each) { return each.group == own->group; });
        }
        return regions;
    }

    /// How far a spot lies from the nearest edge of its tile, counted from 1.
    [[nodiscard]] std::size_t depthIn(const Spot& spot, std::size_t rows, std::size_t columns) const {
        const auto along = [](std::size_t place, std::size_t tile, std::size_t length) {
            return std::min({place % tile, tile - 1 - place % tile, length - 1 - place}) + 1;
        };
        const std::size_t across = along(spot.column, columns, m_shape.columns());
        return m_shape.rows() > 1 ? std::min(across, along(spot.row, rows, m_shape.rows())) : across;
    }

    [[nodiscard]] Region rim(std::size_t rows, std::size_t columns, std::string_view owner) const {
        std::size_t width = 0;
        forEachWrong([&](const Spot& spot) { width = std::max(width, depthIn(spot, rows, columns)); });
        const bool isThin = 4 * width <= std::min(columns, m_shape.rows() > 1 ? rows : columns);
        return {m_shape.isGrid()
                    ? fmt::format("a border {} wide around {}", countOf(width, "cell"), owner)
                    : fmt::format("the first and last {} of {}", width == 1 ? "one" : std::to_string(width), owner),
                [=, this](const Spot& spot) { return isThin && depthIn(spot, rows, columns) <= width; }};
    }

    [[nodiscard]] std::vector<Region> byTile() const {
        const std::size_t fullRows = m_shape.rows() / m_tileRows * m_tileRows;
        const std::size_t fullColumns = m_shape.columns() / m_tileColumns * m_tileColumns;
        const std::string tile = m_shape.isGrid() ? fmt::format("tiles of {} × {}", m_tileRows, m_tileColumns)
                                                  : fmt::format("work-group of {}", m_tileColumns);
        const std::string partial = "those in the last, partial " + tile;
        std::vector<Region> regions{
            {fmt::format("{}, from {} {} on", partial, m_shape.isGrid() ? "column" : "index", fullColumns),
             [=](const Spot& spot) { return spot.column >= fullColumns; }},
            {fmt::format("{}, from row {} on", partial, fullRows),
             [=](const Spot& spot) { return spot.row >= fullRows; }},
            {partial, [=](const Spot& spot) { return spot.column >= fullColumns || spot.row >= fullRows; }},
            rim(m_shape.rows(), m_shape.columns(), "the whole")};
        if (m_shape.columns() > m_tileColumns && m_compared.wrongCount() > 2) {
            const std::string owner = m_shape.isGrid() ? "each work-group's tile" : "each work-group";
            regions.push_back(crossing(m_tileRows, m_tileColumns, " of " + owner));
            regions.push_back(rim(m_tileRows, m_tileColumns, owner));
        }
        return regions;
    }

    /// The rows and columns that hold a wrong value, counted within tiles.
    [[nodiscard]] Region crossing(std::size_t tileRows, std::size_t tileColumns, const std::string& owner) const {
        Axis rows(tileRows);
        Axis columns(tileColumns);
        Axis channels(m_shape.channels);
        forEachWrong([&](const Spot& spot) {
            rows.add(spot.row);
            columns.add(spot.column);
            channels.add(spot.channel);
        });
        rows.fillIfDense();
        columns.fillIfDense();
        std::vector<std::string> parts;
        if (!rows.isWhole()) {
            parts.push_back(rows.name("row", "rows"));
        }
        if (!columns.isWhole()) {
            parts.push_back(m_shape.isGrid() ? columns.name("column", "columns") : columns.name("index", "indices"));
        }
        // A list that has to be cut short is no pattern.
        const auto isCutShort = [](const std::string& part) { return part.ends_with(" more"); };
        const bool saysMore = (owner.empty() || !parts.empty()) && std::ranges::none_of(parts, isCutShort);
        if (!channels.isWhole()) {
            parts.push_back(channels.name("channel", "channels"));
        }
        return {fmt::format("those {} {}{}", m_shape.isGrid() ? "in" : "at", listOnce(parts), owner),
                [=](const Spot& spot) {
                    return saysMore && rows.holds(spot.row) && columns.holds(spot.column) &&
                           channels.holds(spot.channel);
                }};
    }

    [[nodiscard]] std::vector<Region> byPlace() const {
        std::vector<Region> regions{crossing(m_shape.rows(), m_shape.columns(), "")};
        if (m_shape.isGrid()) {
            regions.push_back({"those above the diagonal", [](const Spot& spot) { return spot.column > spot.row; }});
            regions.push_back({"those below the diagonal", [](const Spot& spot) { return spot.column < spot.row; }});
            regions.push_back({"those on the diagonal", [](const Spot& spot) { return spot.column == spot.row; }});
            bool isDiagonalRight = m_shape.rows() == m_shape.columns();
            forEachWrong([&](const Spot& spot) { isDiagonalRight = isDiagonalRight && spot.column != spot.row; });
            if (isDiagonalRight && 4 * m_compared.wrongCount() > 3 * m_compared.size()) {
                regions.push_back({"those off the diagonal", [](const Spot& spot) { return spot.column != spot.row; }});
            }
        }
        return regions;
    }

    const WrongValues& m_compared;
    const ArrayShape& m_shape;
    NdRange m_range;
    std::size_t m_tileRows = 1;
    std::size_t m_tileColumns = 1;
};

} // namespace

std::optional<Clue> describeWrongCells(const WrongValues& compared) {
    const std::size_t wrong = compared.wrongCount();
    if (compared.size() == 1 || compared.recording().plan.passes.empty()) {
        return std::nullopt;
    }
    std::string text = fmt::format("All {} values are wrong.", wrong);
    if (wrong < compared.size()) {
        const std::string region = wrong == 1 ? "" : RegionSearch(compared).describe();
        text = fmt::format("{} of {} values {} wrong{}.", wrong, compared.size(), wrong == 1 ? "is" : "are",
                           region.empty() ? "" : ": " + region);
    }
    const std::string likeness = describeLikeness(compared);
    return Clue{.kind = Clue::Kind::WrongCells, .text = likeness.empty() ? text : text + " " + likeness};
}

} // namespace lanescope
