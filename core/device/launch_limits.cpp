#include "core/device/launch_limits.h"

#include "core/base/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace lanescope {

void requireWithinOwnLimits(const Pass& pass, const KernelSignature& kernel) {
    constexpr std::size_t maxGroups = std::numeric_limits<std::int32_t>::max();
    if (pass.range.groupCount() > maxGroups) {
        throw DeviceError(fmt::format("`{}` is launched in {} work-groups, and Lanescope runs at most {}.", pass.kernel,
                                      pass.range.groupCount(), maxGroups));
    }
    const std::uint64_t limit = std::min(maxPrivateBytesPerItem, maxPrivateBytesPerGroup / pass.range.groupSize());
    if (kernel.declaredPrivateBytes > limit) {
        throw DeviceError(fmt::format("`{}` needs {} of private memory for each work-item, and the limit in groups "
                                      "of {} is {}. Move its large arrays to a global buffer.",
                                      pass.kernel, formatBytes(kernel.declaredPrivateBytes), pass.range.groupSize(),
                                      formatBytes(limit)));
    }
}

std::size_t longestBuffer(const Plan& plan) {
    std::size_t longest = 0;
    for (const Buffer& buffer : plan.buffers) {
        longest = std::max(longest, buffer.length);
    }
    return longest;
}

std::uint64_t loopBudget(const Plan& plan, const Pass& pass) {
    // Enough for one work-item to walk all the data, and for a group to run barrier loops over its share of it.
    const std::uint64_t longest = longestBuffer(plan);
    return std::max({std::uint64_t{1} << 22, 4 * longest, 32 * longest / pass.range.groupCount()});
}

} // namespace lanescope
