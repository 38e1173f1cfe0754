#include "core/experiment/plan/device_fit.h"

#include "core/base/files.h"
#include "core/experiment/plan/launch.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope::spec {
namespace {

void checkGroup(const Pass& pass, const KernelSignature& kernel, const DeviceInfo& device) {
    const auto& local = pass.range.local;
    if (kernel.requiredGroupSize[0] != 0 && !std::ranges::equal(local, kernel.requiredGroupSize)) {
        throw InputError(fmt::format("The kernel {} requires groups of {}, and is launched with {}.", kernel.name,
                                     fmt::join(kernel.requiredGroupSize, " × "), fmt::join(local, " × ")));
    }
    if (pass.range.groupSize() > device.maxGroupSize) {
        throw DeviceError(fmt::format("A work-group of {} is too large: {} allows {} work-items in a group.",
                                      pass.range.groupSize(), device.name, device.maxGroupSize));
    }
    if (!std::ranges::equal(local, device.maxItemSizes, std::less_equal())) {
        throw DeviceError(fmt::format("A work-group of {} is too large: {} allows {}.", fmt::join(local, " × "),
                                      device.name, fmt::join(device.maxItemSizes, " × ")));
    }
}

void checkArguments(const Pass& pass, const KernelSignature& kernel, const DeviceInfo& device) {
    const auto isImage = [](const PassArgument& argument) { return std::holds_alternative<ImageArgument>(argument); };
    if (!device.hasImages && std::ranges::any_of(pass.arguments, isImage)) {
        throw DeviceError(fmt::format("{} takes an image, and {} has none.", kernel.name, device.name));
    }
    if (const auto localBytes = localBytesOf(pass, kernel); localBytes > device.localMemoryBytes) {
        throw DeviceError(fmt::format("The kernel {} needs {} of local memory, and {} has {}.", kernel.name,
                                      formatBytes(localBytes), device.name, formatBytes(device.localMemoryBytes)));
    }
}

} // namespace

std::uint64_t localBytesOf(const Pass& pass, const KernelSignature& kernel) {
    std::uint64_t bytes = kernel.declaredLocalBytes;
    for (const auto& argument : pass.arguments) {
        if (const auto* local = std::get_if<LocalArgument>(&argument)) {
            bytes += local->bytes;
        }
    }
    return bytes;
}

void checkFit(const Plan& plan, const std::vector<KernelSignature>& kernels, const DeviceInfo& device) {
    for (const auto& buffer : plan.buffers) {
        if (const auto bytes = buffer.length * sizeOf(buffer.type); bytes > device.maxBufferBytes) {
            throw DeviceError(fmt::format("The buffer {} needs {}, and a buffer on {} holds {}.", buffer.name,
                                          formatBytes(bytes), device.name, formatBytes(device.maxBufferBytes)));
        }
    }
    for (const auto& pass : plan.passes) {
        const auto& kernel = kernelNamed(pass.kernel, kernels);
        checkGroup(pass, kernel, device);
        checkArguments(pass, kernel, device);
    }
}

} // namespace lanescope::spec
