#include "core/analysis/check/lanes.h"

namespace lanescope {

void checkLanes(PassState& state, const Witness& first, std::span<const std::optional<std::uint32_t>> asked) {
    const bool shuffles = isShuffle(state.program.sites[first.site]);
    const auto lanes = static_cast<std::uint32_t>(asked.size());
    for (std::uint32_t own = 0; own < lanes; ++own) {
        if (!asked[own]) {
            continue;
        }
        const std::uint32_t lane = *asked[own];
        const Witness reader{first.group, ItemIndex(first.item.value + own), first.site};
        if (lane < lanes && asked[lane] && (shuffles || asked[own] == asked.front())) {
            if (state.carried.any()) {
                state.carried.pass(first.site, ItemIndex(first.item.value + lane), reader.item);
            }
        } else if (shuffles) {
            state.carried.carryBadLane({reader, lane, lanes});
        } else {
            if (lane >= lanes) {
                state.reporter.badLane({reader, lane, lanes}, std::nullopt);
            } else {
                state.reporter.unevenBroadcast(first, reader);
            }
            state.consequences.spoil(reader.item, reader.site);
            return state.consequences.share(first.site, first.item.value, first.item.value + lanes);
        }
    }
}

} // namespace lanescope
