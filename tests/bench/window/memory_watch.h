#pragma once

#include <atomic>
#include <cstdint>
#include <thread>

namespace lanescope {

/// Samples the memory of this process and its descendants: what each has resident, and once each the buffers that
/// they share. A library that several have loaded counts for each.
class MemoryWatch {
public:
    MemoryWatch();

    [[nodiscard]] std::uint64_t peakBytes() const { return m_peak; }

private:
    std::atomic<std::uint64_t> m_peak = 0;
    std::jthread m_thread;
};

} // namespace lanescope
