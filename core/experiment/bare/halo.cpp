#include "core/experiment/bare/halo.h"

#include <algorithm>
#include <bit>

namespace lanescope::bare {

std::optional<Halo> haloOf(const Reading& reading) {
    // By the arrays' extent: where stores at a local id start, and the cells that are named by a number.
    std::map<std::size_t, std::set<std::int64_t>> starts;
    std::map<std::size_t, std::set<std::int64_t>> named;
    std::set<std::size_t> singledOut;
    for (const Use& use : reading.uses) {
        Sum rest = use.value;
        const std::int64_t offset = !rest.empty() && rest.front().unknowns.empty() ? rest.front().factor : 0;
        std::erase_if(rest, [](const Term& term) { return term.unknowns.empty(); });
        const bool isAtId = rest.size() == 1 && rest[0].factor == 1 && rest[0].unknowns.size() == 1 &&
                            reading.is(rest[0].unknowns[0], Unknown::Kind::LocalId);
        if (use.isLocal && use.kind == Use::Kind::Write && (isAtId || rest.empty())) {
            (isAtId ? starts : named)[use.extent].insert(offset);
        } else if (use.kind == Use::Kind::Equality && isAtId && offset < 0) {
            singledOut.insert(static_cast<std::size_t>(-offset));
        }
    }
    for (auto& [extent, places] : starts) {
        // The last work-items may load the far halo just past their own cells. Unless the group that is then left is
        // named or usual, it is likelier that the tile was declared without room for it.
        constexpr std::size_t usualMultiple = 8;
        const auto reach = static_cast<std::size_t>(*places.rbegin());
        const bool isUsual = (extent - reach) % usualMultiple == 0 && !std::has_single_bit(extent);
        if (places.size() > 1 && 2 * reach < extent && (isUsual || singledOut.contains(extent - reach - 1))) {
            return Halo{extent, reach};
        }
        // Without a near halo, a named cell is rather the root of a tree.
        if (*places.begin() > 0) {
            places.merge(named[extent]);
        }
        const auto gap = std::ranges::adjacent_find(
            places, [whole = static_cast<std::int64_t>(extent)](std::int64_t near, std::int64_t far) {
                return 2 * (far - near) > whole && far - near < whole;
            });
        if (gap != places.end()) {
            return Halo{extent, extent - static_cast<std::size_t>(*std::next(gap) - *gap)};
        }
    }
    return std::nullopt;
}

} // namespace lanescope::bare
