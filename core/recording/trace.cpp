#include "core/recording/trace.h"

#include <algorithm>

namespace lanescope {

std::optional<std::size_t> Trace::slotOf(GroupIndex group) const {
    const auto found = std::lower_bound(groups.begin(), groups.end(), group);
    if (found == groups.end() || *found != group) {
        return std::nullopt;
    }
    return found - groups.begin();
}

} // namespace lanescope
