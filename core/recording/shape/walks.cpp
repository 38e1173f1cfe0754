#include "core/recording/shape/walks.h"

#include "core/recording/access.h"

#include <algorithm>

namespace lanescope {
namespace {

/// Enough to get past an iteration that a border guards or clamps.
constexpr std::uint32_t iterationsLookedAt = 3;
constexpr std::size_t mostRunsKept = std::size_t{1} << 14;

/// The distances that something has moved by.
class Distances {
public:
    void add(std::int64_t from, std::int64_t to) {
        if (from != to) {
            ++m_counts[static_cast<std::size_t>(std::abs(to - from))];
            ++m_total;
        }
    }

    /// The distance that most moves have.
    [[nodiscard]] AddressStep usual() const {
        for (const auto& [length, count] : m_counts) {
            if (2 * count > m_total) {
                return {length, count == m_total};
            }
        }
        return {};
    }

private:
    std::map<std::size_t, std::size_t> m_counts;
    std::size_t m_total = 0;
};

/// The elements from `first` up to `second`.
using ElementRun = std::pair<std::int64_t, std::int64_t>;

std::vector<ElementRun> joined(std::vector<ElementRun> runs) {
    std::ranges::sort(runs);
    std::vector<ElementRun> whole;
    for (const ElementRun& run : runs) {
        if (whole.empty() || run.first > whole.back().second) {
            whole.push_back(run);
        }
        whole.back().second = std::max(whole.back().second, run.second);
    }
    return whole;
}

std::size_t distanceBetween(const std::vector<ElementRun>& runs, std::int64_t shortest) {
    Distances distances;
    for (std::size_t next = 1; next < runs.size(); ++next) {
        if (runs[next].second - runs[next].first >= shortest) {
            distances.add(runs[next - 1].first, runs[next].first);
            distances.add(runs[next - 1].second, runs[next].second);
        }
    }
    return distances.usual().length;
}

/// The first of those that do the most. In a corner, a border's guard may leave a single work-item to go by.
GroupIndex busiestGroupOf(const Trace& trace) {
    std::vector<std::size_t> events(trace.groups.size());
    for (const Event& event : trace.events) {
        ++events[trace.slotOf(event.group).value_or(0)];
    }
    return trace.groups[static_cast<std::size_t>(std::ranges::max_element(events) - events.begin())];
}

class WalkFinder {
public:
    WalkFinder(const Trace& trace, const ProgramMap& program, const NdRange& range)
        : m_trace(trace), m_program(program), m_range(range), m_group(busiestGroupOf(trace)) {}

    std::map<ObjectId, Walks> find() {
        for (const Step& step : m_trace.steps) {
            note(step);
        }
        std::map<ObjectId, Walks> walks;
        for (const auto& [access, visits] : m_visits) {
            walks[std::get<ObjectId>(access)].accesses.push_back(walkOf(visits));
        }
        for (auto& [object, touched] : m_touched) {
            const auto runs = joined(std::move(touched.ever));
            const bool isOneRun = runs.size() == 1;
            // A group that goes along whole rows still starts with a part of each. Otherwise, single elements at even
            // distances are a stride, and no rows.
            walks[object].runDistance =
                isOneRun ? distanceBetween(joined(std::move(touched.atFirst)), 1) : distanceBetween(runs, 2);
            walks[object].onlyRun = isOneRun ? static_cast<std::size_t>(runs[0].second - runs[0].first) : 0;
        }
        return walks;
    }

private:
    /// A site, reached through some calls, on one object.
    using Access = std::tuple<ObjectId, SiteId, std::vector<SiteId>>;
    /// The element that each work-item touches, by its group and then its place in that.
    using Visit = std::map<std::pair<std::size_t, std::size_t>, std::int64_t>;
    /// By the iterations of the loops around the access.
    using Visits = std::map<std::vector<std::uint32_t>, Visit>;

    struct Touched {
        std::vector<ElementRun> ever;
        /// In the first iteration of the outermost loop.
        std::vector<ElementRun> atFirst;
    };

    static void extend(std::vector<ElementRun>& runs, ElementRun run) {
        if (!runs.empty() && run.first >= runs.back().first && run.first <= runs.back().second) {
            runs.back().second = std::max(runs.back().second, run.second);
        } else if (runs.size() < mostRunsKept) {
            runs.push_back(run);
        }
    }

    void note(const Step& step) {
        std::vector<std::uint32_t> iterations;
        iterations.reserve(step.iterations.size());
        for (const auto& [loop, iteration] : step.iterations) {
            iterations.push_back(iteration);
        }
        const bool isEarly = std::ranges::all_of(iterations, [](auto each) { return each < iterationsLookedAt; });
        for (const Event& event : m_trace.eventsOf(step)) {
            const bool isInChosenGroup = event.group == m_group;
            // Neighbours are in other groups only where a group is one work-item wide or high.
            if (!isInChosenGroup && !(isEarly && (m_range.local[0] == 1 || m_range.groupCounts()[0] == 1))) {
                continue;
            }
            const Site& site = m_program.sites[event.site];
            if (!isAccess(site.kind) || event.fault != Fault::None) {
                continue;
            }
            const std::int64_t size = std::max(m_program.objects[event.object].element.bytes, 1U);
            const ElementRun run{event.offset / size, (event.offset + site.type.bytes + size - 1) / size};
            if (isEarly) {
                m_visits[{event.object, event.site, step.calls}][iterations].emplace(
                    std::pair(event.group.value, event.item.value), run.first);
            }
            if (isInChosenGroup) {
                extend(m_touched[event.object].ever, run);
            }
            if (isInChosenGroup && (iterations.empty() || iterations.front() == 0)) {
                extend(m_touched[event.object].atFirst, run);
            }
        }
    }

    /// The work-item whose id is one higher along an axis, unless it is in another group and need not be.
    [[nodiscard]] std::optional<Visit::key_type> neighbourOf(Visit::key_type item, std::size_t axis) const {
        const bool crosses = m_range.local[axis] == 1;
        const Extent counts = crosses ? m_range.groupCounts() : m_range.local;
        const std::size_t stride = axis == 0 ? 1 : axis == 1 ? counts[0] : counts[0] * counts[1];
        std::size_t& position = crosses ? item.first : item.second;
        const bool isLast = position / stride % counts[axis] + 1 == counts[axis];
        position += stride;
        return isLast ? std::nullopt : std::optional(item);
    }

    [[nodiscard]] AddressStep strideAlong(const Visits& visits, std::size_t axis) const {
        Distances distances;
        for (const auto& [iterations, visit] : visits) {
            for (const auto& [item, element] : visit) {
                const auto neighbour = neighbourOf(item, axis);
                if (const auto found = neighbour ? visit.find(*neighbour) : visit.end(); found != visit.end()) {
                    distances.add(element, found->second);
                }
            }
        }
        return distances.usual();
    }

    static AddressStep strideOfLoop(const Visits& visits, std::size_t depth) {
        Distances distances;
        for (const auto& [iterations, visit] : visits) {
            auto next = iterations;
            next.resize(std::max(next.size(), depth + 1));
            ++next[depth];
            const auto later = visits.find(next);
            if (later == visits.end()) {
                continue;
            }
            for (const auto& [item, element] : visit) {
                if (const auto found = later->second.find(item); found != later->second.end()) {
                    distances.add(element, found->second);
                }
            }
        }
        return distances.usual();
    }

    [[nodiscard]] Walk walkOf(const Visits& visits) const {
        Walk walk;
        for (std::size_t axis = 0; axis < m_range.dimensions; ++axis) {
            walk.byItem.at(axis) = strideAlong(visits, axis);
        }
        for (std::size_t depth = 0; depth < visits.begin()->first.size(); ++depth) {
            walk.byLoop.push_back(strideOfLoop(visits, depth));
        }
        return walk;
    }

    const Trace& m_trace;
    const ProgramMap& m_program;
    const NdRange& m_range;
    GroupIndex m_group;
    std::map<Access, Visits> m_visits;
    std::map<ObjectId, Touched> m_touched;
};

} // namespace

std::map<ObjectId, Walks> walksIn(const Trace& trace, const ProgramMap& program, const NdRange& range) {
    return trace.groups.empty() ? std::map<ObjectId, Walks>() : WalkFinder(trace, program, range).find();
}

} // namespace lanescope
