#include "core/analysis/cost/turns.h"

#include "core/analysis/cost/requests.h"
#include "core/recording/access.h"

#include <algorithm>
#include <map>

namespace lanescope {
namespace {

/// The atomic of the same step and site whose result this one found.
std::optional<EventIndex> atomicBefore(const Trace& trace, EventIndex index) {
    const Event& event = trace.events[index];
    for (const EventIndex source : trace.valueSourcesOf(event)) {
        if (source != index && trace.events[source].step == event.step && trace.events[source].site == event.site) {
            return source;
        }
    }
    return std::nullopt;
}

} // namespace

Turns::Turns(const ProgramMap& program, const Trace& trace, const Step& step, const CostView& view) {
    queueAtomics(program, trace, step);
    if (view.overlay == CostView::Overlay::Banks) {
        queueAtBanks(program, trace, step, view.hardware);
    }
}

double Turns::slowness() const {
    constexpr double eachFurtherTurn = 0.8;
    constexpr double slowest = 6;
    return std::min(1 + eachFurtherTurn * (m_count - 1), slowest);
}

void Turns::delay(const Trace& trace, const Event& event, std::uint32_t turn) {
    if (turn == 0) {
        return;
    }
    m_turns.resize(trace.groups.size() * trace.groupSize);
    std::uint32_t& own = m_turns[trace.slotOf(event.group).value_or(0) * trace.groupSize + event.item.value];
    own = std::max(own, turn);
    m_count = std::max(m_count, turn + 1);
}

void Turns::queueAtomics(const ProgramMap& program, const Trace& trace, const Step& step) {
    std::multimap<EventIndex, EventIndex> followers;
    std::vector<EventIndex> leaders;
    for (EventIndex index = step.firstEvent; index < step.endEvent; ++index) {
        const Site& site = program.sites[trace.events[index].site];
        if (site.kind != SiteKind::Atomic || !writesMemory(site) || trace.events[index].fault != Fault::None) {
            continue;
        }
        if (const std::optional<EventIndex> before = atomicBefore(trace, index)) {
            followers.emplace(*before, index);
        } else {
            leaders.push_back(index);
        }
    }
    // Atomics of other steps and untraced groups come between, so a cell may have several chains.
    std::map<std::pair<ObjectId, std::uint64_t>, std::uint32_t> taken;
    for (const EventIndex leader : leaders) {
        const Event& first = trace.events[leader];
        const std::uint64_t cell = trace.cellKey(program.objects[first.object].space,
                                                 trace.slotOf(first.group).value_or(0), first.item, first.offset);
        std::uint32_t& turn = taken[{first.object, cell}];
        for (std::vector<EventIndex> next{leader}; !next.empty();) {
            const EventIndex index = next.back();
            next.pop_back();
            delay(trace, trace.events[index], turn++);
            for (auto [follower, end] = followers.equal_range(index); follower != end; ++follower) {
                next.push_back(follower->second);
            }
        }
    }
}

void Turns::queueAtBanks(const ProgramMap& program, const Trace& trace, const Step& step, const Hardware& hardware) {
    for (const Request request : requestsOf(trace, step, hardware)) {
        const std::vector<std::uint32_t> ways = conflictWaysOf(program, request, hardware);
        std::map<std::uint32_t, std::vector<std::int64_t>> queues;
        for (std::size_t lane = 0; lane < request.size(); ++lane) {
            if (ways[lane] <= 1) {
                continue;
            }
            const Event& event = request[lane];
            const std::int64_t word = event.offset / Hardware::bankBytes;
            std::vector<std::int64_t>& words = queues[hardware.bankOf(static_cast<std::uint64_t>(event.offset))];
            const auto place = static_cast<std::uint32_t>(std::ranges::find(words, word) - words.begin());
            if (place == words.size()) {
                words.push_back(word);
            }
            // A request that is wider than the banks is served in parts, and each part queues afresh.
            delay(trace, event, place % ways[lane]);
        }
    }
}

} // namespace lanescope
