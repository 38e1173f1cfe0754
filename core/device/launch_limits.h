#pragma once

#include "core/program/device_info.h"
#include "core/program/plan.h"
#include "core/program/signature.h"

#include <set>

namespace lanescope {

/// A CPU device keeps a whole group's private memory on one thread's stack, and no device reports a limit.
inline constexpr std::uint64_t maxPrivateBytesPerItem = std::uint64_t{256} << 10;
inline constexpr std::uint64_t maxPrivateBytesPerGroup = std::uint64_t{64} << 20;
inline constexpr std::size_t workerStackBytes = 4 * maxPrivateBytesPerGroup;

/// Throws DeviceError if the device cannot launch a pass. Drivers answer some of these cases by crashing.
void requireLaunchable(const Pass& pass, const KernelSignature& kernel, const DeviceInfo& device);

std::uint64_t localBytesOf(const Pass& pass, const KernelSignature& kernel);

std::set<BufferIndex> buffersOf(const Pass& pass);

/// In elements.
std::size_t longestBuffer(const Plan& plan);

/// The loop iterations that a work-item may make in one pass.
std::uint64_t loopBudget(const Plan& plan, const Pass& pass);

} // namespace lanescope
