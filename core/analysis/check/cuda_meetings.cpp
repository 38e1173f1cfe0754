// Who has to come to a meeting point by CUDA's rules, under which each thread of a warp may run by itself.

#include "core/analysis/check/group_checker.h"

#include <algorithm>
#include <set>

namespace lanescope {

bool GroupChecker::meetAsLanes() {
    bool met = false;
    for (std::uint32_t first = 0; first < m_slice.groupSize; first += nvidiaWarpWidth) {
        met = meetInWarp(first, std::min(first + nvidiaWarpWidth, m_slice.groupSize)) || met;
    }
    return met;
}

bool GroupChecker::meetInWarp(std::uint32_t first, std::uint32_t end) {
    bool met = false;
    for (std::uint32_t item = first; item < end; ++item) {
        const std::uint32_t header = m_waitingAt[item];
        if (header == ended || header == running || !siteOf(header).masked) {
            continue;
        }
        const std::uint32_t mask = maskOf(item);
        const auto isNamed = [&](std::uint32_t member) { return (mask >> (member - first) & 1) != 0; };
        bool isWhole = true;
        bool allCame = isNamed(item);
        for (std::uint32_t member = first; member < end; ++member) {
            isWhole = isWhole && isNamed(member);
            allCame = allCame && (!isNamed(member) || m_waitingAt[member] == ended ||
                                  (waitsWith(member, header) && maskOf(member) == mask));
        }
        if (!allCame) {
            continue;
        }
        if (siteOf(header).kind != SiteKind::Barrier) {
            exchangeAtEachCall(header, first, end, mask);
        } else if (isWhole) {
            passBarrier({header}, first, end);
        } else {
            m_state.clock.passLaneBarrier(first / nvidiaWarpWidth, mask);
        }
        for (std::uint32_t member = first; member < end; ++member) {
            if (isNamed(member) && waitsWith(member, header)) {
                m_waitingAt[member] = running;
                m_returned[member] = false;
            }
        }
        met = true;
    }
    return met;
}

void GroupChecker::exchangeAtEachCall(std::uint32_t header, std::uint32_t first, std::uint32_t end,
                                      std::uint32_t mask) {
    std::set calls{header};
    for (std::uint32_t member = first; member < end; ++member) {
        if (m_waitingAt[member] != header && waitsWith(member, header)) {
            calls.insert(m_waitingAt[member]);
        }
    }
    for (const std::uint32_t call : calls) {
        exchange(call, first, end, mask);
    }
}

bool GroupChecker::waitsWith(std::uint32_t item, std::uint32_t header) const {
    const std::uint32_t own = m_waitingAt[item];
    const auto isMasked = [&](std::uint32_t word) { return word != ended && word != running && siteOf(word).masked; };
    return own == header || (logformat::Header{own}.serial() == logformat::Header{header}.serial() && isMasked(own) &&
                             isMasked(header) && siteOf(own).kind == siteOf(header).kind);
}

bool GroupChecker::meetWithoutReturned() {
    const std::uint32_t header = *std::ranges::find_if(m_waitingAt, [](std::uint32_t word) { return word != ended; });
    for (std::uint32_t item = 0; item < m_slice.groupSize; ++item) {
        if (m_waitingAt[item] != header && !(m_waitingAt[item] == ended && m_returned[item])) {
            return false;
        }
    }
    if (siteOf(header).masked) {
        return false;
    }
    meetAsGroup({header});
    return true;
}

void GroupChecker::reportMask(std::uint32_t item, std::uint32_t first, std::uint32_t end) {
    const std::uint32_t mask = maskOf(item);
    std::vector<std::uint64_t> absent;
    for (std::uint32_t member = first; member < end; ++member) {
        const bool isThere = waitsWith(member, m_waitingAt[item]) && maskOf(member) == mask;
        if ((mask >> (member - first) & 1) != 0 && m_waitingAt[member] != ended && !isThere) {
            absent.push_back(member);
        }
    }
    const Witness witness = waiterAt(item);
    m_state.reporter.unmetMask(witness, mask, absent);
    m_firstDivergence = witness.site;
}

} // namespace lanescope
