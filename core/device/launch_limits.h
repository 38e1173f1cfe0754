#pragma once

#include "core/program/plan.h"
#include "core/program/signature.h"

namespace lanescope {

/// A CPU device keeps a whole group's private memory on one thread's stack, and no device reports a limit.
inline constexpr std::uint64_t maxPrivateBytesPerItem = std::uint64_t{256} << 10;
inline constexpr std::uint64_t maxPrivateBytesPerGroup = std::uint64_t{64} << 20;
inline constexpr std::size_t workerStackBytes = 4 * maxPrivateBytesPerGroup;

/// Throws DeviceError if a pass is more than a worker can run, on any device.
void requireWithinOwnLimits(const Pass& pass, const KernelSignature& kernel);

/// In elements.
std::size_t longestBuffer(const Plan& plan);

/// The loop iterations that a work-item may make in one pass.
std::uint64_t loopBudget(const Plan& plan, const Pass& pass);

} // namespace lanescope
