#pragma once

#include "core/analysis/check/clock.h"

namespace lanescope {

/// The reads of a buffer that nothing has written yet, as arithmetic runs. Most such buffers are never written, and
/// then need no shadow at all.
class ReadRuns {
public:
    ReadRuns() = default;
    explicit ReadRuns(std::size_t sites) : m_runs(1), m_openRuns(sites) {}

    /// Whether the reads are so irregular that a shadow would be smaller.
    [[nodiscard]] bool isFull() const { return m_runs.size() > mostRuns; }

    void add(Stamp stamp, std::uint32_t offset) {
        Run& run = m_runs[m_openRuns[stamp.site]];
        if (run.count == 1) {
            run.offsetStep = offset - run.offset;
            run.itemStep = static_cast<std::uint16_t>(stamp.who - run.first.who);
        }
        if (run.first.time == stamp.time && run.offsetAt(run.count) == offset && run.whoAt(run.count) == stamp.who) {
            ++run.count;
            return;
        }
        beginRun(stamp, offset);
    }

    /// Calls `visit(stamp, offset)` for each read, earlier groups first.
    template <class Visitor>
    void forEach(Visitor visit) const {
        for (const Run& run : m_runs) {
            for (std::uint32_t position = 0; position < run.count; ++position) {
                visit(Stamp{run.first.time, run.whoAt(position), run.first.site}, run.offsetAt(position));
            }
        }
    }

private:
    static constexpr std::size_t mostRuns = std::size_t{1} << 21;

    /// Steps wrap around, so they may go backwards.
    struct Run {
        Stamp first;
        std::uint32_t offset = 0;
        std::uint32_t count = 0;
        std::uint32_t offsetStep = 0;
        std::uint16_t itemStep = 0;

        [[nodiscard]] std::uint32_t offsetAt(std::uint32_t position) const { return offset + position * offsetStep; }
        [[nodiscard]] std::uint16_t whoAt(std::uint32_t position) const {
            return static_cast<std::uint16_t>(first.who + position * itemStep);
        }
    };

    [[gnu::noinline]] void beginRun(Stamp stamp, std::uint32_t offset) {
        m_openRuns[stamp.site] = static_cast<std::uint32_t>(m_runs.size());
        m_runs.push_back({stamp, offset, 1});
    }

    /// The first is empty, and is the open run of every site that has not read yet.
    std::vector<Run> m_runs;
    std::vector<std::uint32_t> m_openRuns;
};

} // namespace lanescope
