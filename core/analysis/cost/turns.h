#pragma once

#include "core/analysis/cost/hardware.h"
#include "core/recording/trace.h"

namespace lanescope {

/// Which work-items of a step have to wait for others. Atomics on one cell go in the order that they had on the
/// device. With the overlay of banks, so do the different words that a warp asks of one bank.
class Turns {
public:
    Turns() = default;
    Turns(const ProgramMap& program, const Trace& trace, const Step& step, const CostView& view);

    /// 1 if nobody waits.
    [[nodiscard]] std::uint32_t count() const { return m_count; }
    /// Counted from 0. Work-items are numbered through all traced groups.
    [[nodiscard]] std::uint32_t of(std::size_t item) const { return item < m_turns.size() ? m_turns[item] : 0; }
    /// How many times as long as any other the step should take to play.
    [[nodiscard]] double slowness() const;

private:
    void delay(const Trace& trace, const Event& event, std::uint32_t turn);
    void queueAtomics(const ProgramMap& program, const Trace& trace, const Step& step);
    void queueAtBanks(const ProgramMap& program, const Trace& trace, const Step& step, const Hardware& hardware);

    std::vector<std::uint32_t> m_turns;
    std::uint32_t m_count = 1;
};

} // namespace lanescope
