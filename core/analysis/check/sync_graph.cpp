#include "core/analysis/check/sync_graph.h"

#include "core/recording/atomic_chain.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace lanescope {
namespace {

/// How many atomics a search may pass on through at first. It grows, so that the direction with an answer wins.
constexpr std::size_t firstSearchBudget = 4;

std::uint64_t fenceKey(ItemIndex item, std::uint32_t time) {
    return (std::uint64_t{item.value} << 32) + time;
}

/// Whether an ascending list has an entry in (after, upTo].
template <class Number>
bool hasBetween(const std::vector<Number>& numbers, Number after, Number upTo) {
    const auto next = std::upper_bound(numbers.begin(), numbers.end(), after);
    return next != numbers.end() && *next <= upTo;
}

void dropFrom(std::vector<std::uint32_t>& times, std::uint32_t start) {
    while (!times.empty() && times.back() >= start) {
        times.pop_back();
    }
}

} // namespace

void SyncGraph::addAtomic(const Atomic& atomic) {
    if (!m_atomics.empty() && atomic.before == atomic.after) {
        const Atomic& last = m_atomics.back();
        // A work-item that spins learns nothing new.
        if (last.cell == atomic.cell && last.before == atomic.before && last.stamp.who == atomic.stamp.who &&
            last.stamp.time == atomic.stamp.time) {
            return;
        }
    }
    m_atomics.push_back(atomic);
}

void SyncGraph::addFence(Stamp stamp, std::uint32_t flags) {
    for (const FencedSpace space : {FencedLocal, FencedGlobal}) {
        if (fences(flags, space)) {
            m_fences[space].push_back(fenceKey(stamp.item(), stamp.time));
        }
    }
    m_groupHasFence = true;
}

void SyncGraph::addBarrier(std::uint32_t time, std::uint32_t flags) {
    m_barriers.push_back(time);
    for (const FencedSpace space : {FencedLocal, FencedGlobal}) {
        if (fences(flags, space)) {
            m_fencingBarriers[space].push_back(time);
        }
    }
    m_groupHasFence |= fences(flags, FencedGlobal);
}

void SyncGraph::endGroup(std::uint32_t groupStart, std::uint32_t groupEnd) {
    const std::size_t firstAtomic = m_groups.empty() ? 0 : m_groups.back().endAtomic;
    if (std::exchange(m_groupHasFence, false) && m_atomics.size() > firstAtomic) {
        m_groups.push_back({groupStart, groupEnd, firstAtomic, m_atomics.size()});
        return;
    }
    m_atomics.resize(firstAtomic);
    dropFrom(m_barriers, groupStart);
    for (const FencedSpace space : {FencedLocal, FencedGlobal}) {
        dropFrom(m_fencingBarriers[space], groupStart);
        while (!m_fences[space].empty() && static_cast<std::uint32_t>(m_fences[space].back()) >= groupStart) {
            m_fences[space].pop_back();
        }
    }
}

bool SyncGraph::mayOrder(const Conflict& conflict) const {
    // A copy in flight has a time that belongs to no group.
    const Group* group = groupAt(conflict.later.time);
    if (group == nullptr || groupAt(conflict.earlier.time) == nullptr) {
        return false;
    }
    const std::vector<std::uint64_t>& keys = m_fences[conflict.space];
    return conflict.relation == Conflict::Relation::OtherGroup ||
           (!keys.empty() && static_cast<std::uint32_t>(keys.back()) >= group->start);
}

void SyncGraph::finish() {
    for (auto& keys : m_fences) {
        std::sort(keys.begin(), keys.end());
    }
    m_places.resize(m_atomics.size());
    m_byCell.resize(m_atomics.size());
    std::iota(m_byCell.begin(), m_byCell.end(), 0);
    std::stable_sort(m_byCell.begin(), m_byCell.end(), [&](std::uint32_t left, std::uint32_t right) {
        return m_atomics[left].cell < m_atomics[right].cell;
    });
    for (auto first = m_byCell.begin(); first != m_byCell.end();) {
        const auto end = std::find_if(first, m_byCell.end(), [&](std::uint32_t atomic) {
            return m_atomics[atomic].cell != m_atomics[*first].cell;
        });
        placeAtomics({first, end});
        m_cellStarts.push_back(first - m_byCell.begin());
        first = end;
    }
    m_cellStarts.push_back(m_byCell.size());
}

void SyncGraph::placeAtomics(std::span<std::uint32_t> atomics) {
    std::vector<CellAccess> chain;
    std::optional<std::uint64_t> start;
    for (const std::uint32_t atomic : atomics) {
        chain.push_back({EventIndex(atomic), m_atomics[atomic].before, m_atomics[atomic].after});
        if (!start && m_atomics[atomic].mayBeFirst) {
            start = m_atomics[atomic].before;
        }
    }
    chainAtomics(chain, std::nullopt);
    // Values that come full circle do not tell where the circle began.
    if (start && chain.front().found == chain.back().left) {
        chainAtomics(chain, start);
    }

    std::unordered_map<std::uint64_t, std::uint32_t> firstLeft;
    std::unordered_map<std::uint64_t, std::uint32_t> lastFound;
    for (std::uint32_t position = 0; position < chain.size(); ++position) {
        const Atomic& atomic = m_atomics[chain[position].event.value];
        lastFound[atomic.before] = position;
        firstLeft.try_emplace(atomic.after, position + 1);
    }
    for (const std::uint32_t atomic : atomics) {
        m_places[atomic] = {static_cast<std::uint32_t>(m_cellStarts.size()), firstLeft[m_atomics[atomic].after],
                            lastFound[m_atomics[atomic].before]};
    }
    std::sort(atomics.begin(), atomics.end(), [&](std::uint32_t left, std::uint32_t right) {
        return m_places[left].observed < m_places[right].observed;
    });
}

bool SyncGraph::orders(const Conflict& conflict, bool thorough) const {
    for (std::size_t budget = firstSearchBudget;; budget *= 4) {
        const Answer forwards = leadsTo(conflict.earlier, conflict.later, conflict.space, budget);
        if (forwards == Answer::Yes) {
            return true;
        }
        const Answer backwards = leadsTo(conflict.later, conflict.earlier, conflict.space, budget);
        if (backwards == Answer::Yes) {
            return true;
        }
        if (!thorough || (forwards == Answer::No && backwards == Answer::No)) {
            return false;
        }
    }
}

const SyncGraph::Group* SyncGraph::groupAt(std::uint32_t time) const {
    const auto group =
        std::partition_point(m_groups.begin(), m_groups.end(), [&](const Group& entry) { return entry.end < time; });
    return group != m_groups.end() && group->start <= time ? &*group : nullptr;
}

bool SyncGraph::fencedBetween(Stamp from, Stamp to, FencedSpace space) const {
    const auto fencedBy = [&](ItemIndex item) {
        return hasBetween(m_fences[space], fenceKey(item, from.time), fenceKey(item, to.time));
    };
    if (from.time >= to.time) {
        return false;
    }
    if (hasBetween(m_fencingBarriers[space], from.time, to.time)) {
        return true;
    }
    if (from.item() == to.item()) {
        return fencedBy(from.item());
    }
    return hasBetween(m_barriers, from.time, to.time) && (fencedBy(from.item()) || fencedBy(to.item()));
}

SyncGraph::Answer SyncGraph::leadsTo(Stamp from, Stamp to, FencedSpace space, std::size_t budget) const {
    const Group* target = groupAt(to.time);
    if (target == nullptr || groupAt(from.time) == nullptr) {
        return Answer::No;
    }

    // For each cell, the earliest place that comes after `from`, and how much of the cell has been followed up.
    std::unordered_map<std::uint32_t, std::uint32_t> reached;
    std::unordered_map<std::uint32_t, std::size_t> followedFrom;
    std::vector<Stamp> frontier{from};
    for (std::size_t next = 0; next < frontier.size(); ++next) {
        const Group& group = *groupAt(frontier[next].time);
        std::vector<std::uint32_t> improved;
        for (std::size_t atomic = group.firstAtomic; atomic < group.endAtomic; ++atomic) {
            const Place& place = m_places[atomic];
            if (m_atomics[atomic].before == m_atomics[atomic].after ||
                !fencedBetween(frontier[next], m_atomics[atomic].stamp, space)) {
                continue;
            }
            const auto [entry, isNew] = reached.try_emplace(place.cell, place.published);
            if (isNew || place.published < entry->second) {
                entry->second = place.published;
                improved.push_back(place.cell);
            }
        }
        for (std::size_t atomic = target->firstAtomic; !improved.empty() && atomic < target->endAtomic; ++atomic) {
            const auto entry = reached.find(m_places[atomic].cell);
            if (entry != reached.end() && entry->second <= m_places[atomic].observed &&
                fencedBetween(m_atomics[atomic].stamp, to, space)) {
                return Answer::Yes;
            }
        }
        for (const std::uint32_t cell : improved) {
            std::size_t& followed = followedFrom.try_emplace(cell, m_cellStarts[cell + 1]).first->second;
            for (; followed > m_cellStarts[cell] && m_places[m_byCell[followed - 1]].observed >= reached[cell];
                 --followed) {
                if (frontier.size() > budget) {
                    return Answer::OutOfBudget;
                }
                frontier.push_back(m_atomics[m_byCell[followed - 1]].stamp);
            }
        }
    }
    return Answer::No;
}

} // namespace lanescope
