#include "core/device/launch_limits.h"

#include "core/base/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace lanescope {
namespace {

void requireGroupFits(const Pass& pass, const DeviceInfo& device) {
    const NdRange& range = pass.range;
    if (range.groupSize() > device.maxGroupSize) {
        throw DeviceError(fmt::format("`{}` is launched in work-groups of {}, but {} allows at most {} work-items "
                                      "in a group.",
                                      pass.kernel, range.groupSize(), device.name, device.maxGroupSize));
    }
    for (std::size_t axis = 0; axis < range.local.size(); ++axis) {
        if (range.local[axis] > device.maxItemSizes[axis]) {
            throw DeviceError(fmt::format("`{}` is launched in work-groups of {} along dimension {}, but {} allows "
                                          "at most {} there.",
                                          pass.kernel, range.local[axis], axis, device.name,
                                          device.maxItemSizes[axis]));
        }
    }
    constexpr std::size_t maxGroups = std::numeric_limits<std::int32_t>::max();
    if (range.groupCount() > maxGroups) {
        throw DeviceError(fmt::format("`{}` is launched in {} work-groups, and Lanescope runs at most {}.", pass.kernel,
                                      range.groupCount(), maxGroups));
    }
}

void requireDeclaredGroupSize(const Pass& pass, const KernelSignature& kernel) {
    if (kernel.requiredGroupSize[0] != 0 && !std::ranges::equal(kernel.requiredGroupSize, pass.range.local)) {
        throw DeviceError(fmt::format("`{}` requires work-groups of {} (reqd_work_group_size), but is launched in "
                                      "groups of {}.",
                                      pass.kernel, fmt::join(kernel.requiredGroupSize, " × "),
                                      fmt::join(pass.range.local, " × ")));
    }
}

void requireMemoryFits(const Pass& pass, const KernelSignature& kernel, const DeviceInfo& device) {
    const std::uint64_t localBytes = localBytesOf(pass, kernel);
    if (localBytes > device.localMemoryBytes) {
        throw DeviceError(fmt::format("`{}` needs {} of local memory for each work-group, but {} has {}.", pass.kernel,
                                      formatBytes(localBytes), device.name, formatBytes(device.localMemoryBytes)));
    }
    const std::uint64_t limit = std::min(maxPrivateBytesPerItem, maxPrivateBytesPerGroup / pass.range.groupSize());
    if (kernel.declaredPrivateBytes > limit) {
        throw DeviceError(fmt::format("`{}` needs {} of private memory for each work-item, and the limit in groups "
                                      "of {} is {}. Move its large arrays to a global buffer.",
                                      pass.kernel, formatBytes(kernel.declaredPrivateBytes), pass.range.groupSize(),
                                      formatBytes(limit)));
    }
}

void requireImages(const Pass& pass, const DeviceInfo& device) {
    const auto isImage = [](const PassArgument& argument) { return std::holds_alternative<ImageArgument>(argument); };
    if (!device.hasImages && std::ranges::any_of(pass.arguments, isImage)) {
        throw DeviceError(fmt::format("`{}` takes an image, and {} has no images.", pass.kernel, device.name));
    }
}

} // namespace

void requireLaunchable(const Pass& pass, const KernelSignature& kernel, const DeviceInfo& device) {
    requireGroupFits(pass, device);
    requireDeclaredGroupSize(pass, kernel);
    requireMemoryFits(pass, kernel, device);
    requireImages(pass, device);
}

std::uint64_t localBytesOf(const Pass& pass, const KernelSignature& kernel) {
    std::uint64_t bytes = kernel.declaredLocalBytes;
    for (const PassArgument& argument : pass.arguments) {
        if (const auto* local = std::get_if<LocalArgument>(&argument)) {
            bytes += local->bytes;
        }
    }
    return bytes;
}

std::set<BufferIndex> buffersOf(const Pass& pass) {
    std::set<BufferIndex> buffers;
    for (const PassArgument& argument : pass.arguments) {
        if (const auto* buffer = std::get_if<BufferIndex>(&argument)) {
            buffers.insert(*buffer);
        } else if (const auto* image = std::get_if<ImageArgument>(&argument)) {
            buffers.insert(image->buffer);
        }
    }
    return buffers;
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
