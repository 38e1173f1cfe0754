#include "core/recording/cell_order.h"

#include <algorithm>

namespace lanescope {
namespace {

/// Enough for any real case, and it keeps a cell that thousands write the same value to from taking quadratic time.
constexpr std::ptrdiff_t laterWritesTried = 64;

bool isExchange(const CellAccess& access) {
    return access.found && access.left;
}

void chainRunsOfAtomics(std::span<CellAccess> accesses, std::optional<std::uint64_t> value) {
    for (auto first = accesses.begin(); first != accesses.end();) {
        const auto end = std::max(std::find_if_not(first, accesses.end(), isExchange), first + 1);
        if (end - first > 1) {
            chainAtomics({first, end}, value);
        }
        if (end[-1].left) {
            value = end[-1].left;
        }
        first = end;
    }
}

} // namespace

void CellOrder::resolve(std::uint64_t cell, std::span<CellAccess> accesses, CellEnds ends,
                        std::vector<Sighting>& sightings, std::vector<CellWrite>& writes) {
    chainRunsOfAtomics(accesses, ends.before);
    m_accesses = accesses;
    m_ends = ends;
    m_byValue.clear();
    if (std::none_of(accesses.begin(), accesses.end(),
                     [](const CellAccess& access) { return access.left.has_value(); })) {
        return;
    }

    const std::size_t firstWrite = writes.size();
    std::optional<std::size_t> latest;
    for (std::size_t position = 0; position < accesses.size(); ++position) {
        const CellAccess& access = accesses[position];
        const bool sawLatest = latest ? accesses[*latest].left == access.found : ends.before == access.found;
        const auto writer = !access.found ? std::nullopt : sawLatest ? latest : findWriter(position, latest);
        if (writer) {
            sightings.push_back({access.event, accesses[*writer].event});
        }
        if (writer && latest && *writer < *latest && surelyPrecedes(accesses[*latest].event, access.event)) {
            // The writes raced, and this read tells which won.
            writes.back().event = accesses[*writer].event;
            latest = writer;
        }
        if (!access.left) {
            continue;
        }
        const StepIndex step = m_aligned.trace.events[access.event].step;
        while (writes.size() > firstWrite && writes.back().step >= step) {
            writes.pop_back();
        }
        writes.push_back({cell, step, access.event});
        latest = position;
    }
    if (latest && ends.after && accesses[*latest].left != ends.after) {
        if (const auto winners = writesOf(*ends.after); !winners.empty()) {
            writes.back().event = accesses[winners.back().second].event;
        }
    }
}

bool CellOrder::surelyPrecedes(EventIndex first, EventIndex second) const {
    const EventContext& earlier = m_aligned.contexts[first];
    const EventContext& later = m_aligned.contexts[second];
    const bool sameItem = m_aligned.trace.events[first].item == m_aligned.trace.events[second].item;
    return earlier.slot == later.slot && (sameItem ? first <= second : earlier.interval < later.interval);
}

std::optional<std::size_t> CellOrder::findWriter(std::size_t position, std::optional<std::size_t> latest) {
    const CellAccess& read = m_accesses[position];
    const auto candidates = writesOf(read.found.value_or(0));
    const auto later = std::partition_point(candidates.begin(), candidates.end(),
                                            [&](const auto& write) { return write.second < position; });
    const bool latestLanded = latest && surelyPrecedes(m_accesses[*latest].event, read.event);

    std::optional<std::size_t> earlier;
    if (later != candidates.begin()) {
        earlier = later[-1].second;
    }
    if (earlier && !(latestLanded && surelyPrecedes(m_accesses[*earlier].event, m_accesses[*latest].event))) {
        return earlier;
    }
    if (!latestLanded && m_ends.before == read.found) {
        return std::nullopt;
    }

    const auto end = later + std::min(laterWritesTried, candidates.end() - later);
    // An atomic that leaves what it found only passes a value on, and may have it from this very read.
    const auto found = std::find_if(later, end, [&](const auto& write) {
        const CellAccess& access = m_accesses[write.second];
        return access.found != access.left && !surelyPrecedes(read.event, access.event);
    });
    return found != end ? found->second : earlier;
}

std::span<const std::pair<std::uint64_t, std::size_t>> CellOrder::writesOf(std::uint64_t value) {
    if (m_byValue.empty()) {
        for (std::size_t position = 0; position < m_accesses.size(); ++position) {
            if (const auto& left = m_accesses[position].left) {
                m_byValue.emplace_back(*left, position);
            }
        }
        std::sort(m_byValue.begin(), m_byValue.end());
    }
    const auto [first, end] =
        std::equal_range(m_byValue.begin(), m_byValue.end(), std::pair<std::uint64_t, std::size_t>(value, 0),
                         [](const auto& left, const auto& right) { return left.first < right.first; });
    return {first, end};
}

} // namespace lanescope
