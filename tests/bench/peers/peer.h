#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace lanescope::peers {

/// A sum, an exclusive scan, the values below `keptBelow`, and a count of each value up to `binCount`.
enum class Task : std::uint8_t { Reduce, Scan, Compact, Histogram };

inline constexpr int keptBelow = 50;
inline constexpr int binCount = 100;

using Values = std::variant<std::span<const std::int32_t>, std::span<const std::int64_t>, std::span<const float>>;

struct Work {
    std::string deviceName;
    Task task = Task::Reduce;
    Values values;
};

/// A library's call, with its input on the device and its output allocated.
struct Call {
    /// Returns when the device has finished.
    std::function<void()> run;
    std::function<std::vector<std::byte>()> result;
};

// Each gives nothing if the library cannot do the work on that device.
std::optional<Call> cubCall(const Work& work);
std::optional<Call> boostComputeCall(const Work& work);
std::optional<Call> clblastCall(const Work& work);

} // namespace lanescope::peers
