#include "core/analysis/cost/cost.h"

#include "core/analysis/cost/requests.h"
#include "core/recording/access.h"

#include <algorithm>
#include <bit>
#include <bitset>

namespace lanescope {
namespace {

class StepCoster {
public:
    StepCoster(const ProgramMap& program, const Trace& trace, const Hardware& hardware,
               Counting counting = Counting::OnlyCombine)
        : m_program(program), m_trace(trace), m_hardware(hardware), m_counting(counting),
          m_hasCombine(std::ranges::count(program.sites, SiteKind::Operation, &Site::kind) != 0),
          m_stepsIntoCombine(std::ranges::any_of(program.sites, [](const Site& site) {
              return site.kind == SiteKind::Enter && site.operation == "combine";
          })) {}

    [[nodiscard]] Cost costOf(const Step& step) const {
        Cost cost{.steps = 1};
        addLanes(step, cost);
        for (const Request request : requestsOf(m_trace, step, m_hardware)) {
            addRequest(request, cost);
        }
        addOperations(step, cost);
        const auto isGroupBarrier = [&](const Event& event) {
            const Site& site = m_program.sites[event.site];
            return site.kind == SiteKind::Barrier && site.scope == Scope::WorkGroup;
        };
        cost.barriers = std::ranges::any_of(m_trace.eventsOf(step), isGroupBarrier) ? 1 : 0;
        return cost;
    }

private:
    [[nodiscard]] std::size_t itemCount() const { return m_trace.groups.size() * m_trace.groupSize; }

    [[nodiscard]] std::size_t numberOfItem(const Event& event) const {
        return m_trace.slotOf(event.group).value_or(0) * m_trace.groupSize + event.item.value;
    }

    void addLanes(const Step& step, Cost& cost) const {
        std::vector<std::uint8_t> active(itemCount());
        for (const Event& event : m_trace.eventsOf(step)) {
            active[numberOfItem(event)] = 1;
        }
        for (std::size_t first = 0; first < active.size();) {
            const std::size_t lanes =
                std::min<std::size_t>(m_hardware.warpWidth, m_trace.groupSize - first % m_trace.groupSize);
            const std::size_t busy = std::ranges::count(std::span(active).subspan(first, lanes), 1);
            first += lanes;
            if (busy == 0) {
                continue;
            }
            ++cost.warps;
            cost.divergentWarps += busy < lanes ? 1 : 0;
            cost.lanes += lanes;
            cost.activeLanes += busy;
        }
    }

    void addRequest(Request request, Cost& cost) const {
        if (std::ranges::none_of(request, [&](const Event& event) {
                return spaceReached(m_program, event).value_or(Space::Private) != Space::Private;
            })) {
            return;
        }
        for (const std::vector<std::uint32_t>& ofLanes : waysByInstruction(m_program, request, m_hardware)) {
            const std::uint64_t ways = std::ranges::max(ofLanes);
            cost.conflictWays = std::max(cost.conflictWays, ways);
            cost.bankConflicts += ways > 1 ? ways - 1 : 0;
        }
        const Traffic traffic = trafficOf(m_program, request);
        cost.globalBytes += traffic.bytes;
        cost.sectors += traffic.sectors;
        cost.idealSectors += traffic.idealSectors;
    }

    /// Takes the first of a vector's free lanes that holds a lane of the operand unchanged, if one does.
    bool takesOwnLane(const Event& operand, const Event& vector, std::bitset<16>& taken) const {
        const Site& whole = m_program.sites[vector.site];
        const Site& part = m_program.sites[operand.site];
        const std::size_t bytes = sizeOf(whole.type.scalar);
        for (std::size_t to = 0; part.type.scalar == whole.type.scalar && to < whole.type.lanes; ++to) {
            for (std::size_t from = 0; from < part.type.lanes && !taken[to]; ++from) {
                if (std::ranges::equal(m_trace.valueOf(operand, part).subspan(from * bytes, bytes),
                                       m_trace.valueOf(vector, whole).subspan(to * bytes, bytes))) {
                    taken[to] = true;
                    return true;
                }
            }
        }
        return false;
    }

    /// It takes k - 1 operations to make one value of k, however they are spelled, and none to put them side by side.
    [[nodiscard]] std::uint64_t arithmeticOf(const Event& event, const Site& site) const {
        const bool packs = site.type.shape == ValueType::Shape::Number && site.type.lanes > 1 && site.operation.empty();
        std::bitset<16> taken;
        const std::uint64_t operands = std::ranges::count_if(m_trace.valueSourcesOf(event), [&](EventIndex source) {
            return m_trace.events[source].carriesData && !(packs && takesOwnLane(m_trace.events[source], event, taken));
        });
        const std::uint64_t merges = std::max<std::uint64_t>(operands, 1) - 1;
        const bool computes = operands > 0 && !site.operation.empty() && site.operation != "combine";
        if (site.kind == SiteKind::Operation ? !m_stepsIntoCombine : computes) {
            return std::max<std::uint64_t>(merges, 1) * site.type.lanes;
        }
        return merges;
    }

    [[nodiscard]] std::uint64_t operationsOf(const Event& event, const Site& site) const {
        if (m_counting == Counting::AllArithmetic &&
            (site.kind == SiteKind::Operation || site.kind == SiteKind::Store || site.kind == SiteKind::Assign)) {
            return arithmeticOf(event, site);
        }
        switch (site.kind) {
        case SiteKind::Operation:
            return 1;
        case SiteKind::Collective:
            return site.exchange == Exchange::OneLane ? 0 : 1;
        case SiteKind::Atomic:
            return writesMemory(site) && !overwrites(site.atomic) && site.atomic != AtomicOperation::CompareExchange
                       ? 1
                       : 0;
        case SiteKind::Store:
        case SiteKind::Assign: {
            if (m_hasCombine || site.operation.empty()) {
                return 0;
            }
            const auto operands = m_trace.valueSourcesOf(event);
            const auto isData = [&](EventIndex source) { return m_trace.events[source].carriesData; };
            return std::ranges::any_of(operands, isData) ? std::max<std::size_t>(operands.size(), 2) - 1 : 0;
        }
        default:
            return 0;
        }
    }

    /// Atomics on one cell take turns, and a function of a whole sub-group or group is a tree.
    [[nodiscard]] std::uint64_t turnsOf(const Site& site, std::uint32_t contention) const {
        if (site.kind != SiteKind::Collective) {
            return std::max(contention, 1U);
        }
        const std::uint32_t width = site.scope == Scope::SubGroup ? m_trace.subGroupWidth : m_trace.groupSize;
        return std::bit_width(std::max(width, 2U) - 1);
    }

    void addOperations(const Step& step, Cost& cost) const {
        const auto events = m_trace.eventsOf(step);
        const std::vector<std::uint32_t> contention = contentionOf(m_program, m_trace, step);
        std::vector<std::uint64_t> turns(itemCount());
        for (std::size_t position = 0; position < events.size(); ++position) {
            const Event& event = events[position];
            const Site& site = m_program.sites[event.site];
            cost.atomics += contention[position] != 0 ? 1 : 0;
            cost.contention = std::max<std::uint64_t>(cost.contention, contention[position]);
            if (const std::uint64_t operations = operationsOf(event, site)) {
                cost.work += operations;
                cost.span =
                    std::max(cost.span, turns[numberOfItem(event)] += operations * turnsOf(site, contention[position]));
            }
        }
    }

    const ProgramMap& m_program;
    const Trace& m_trace;
    Hardware m_hardware;
    Counting m_counting;
    bool m_hasCombine;
    /// The program has a `combine` of its own, whose arithmetic leaves events.
    bool m_stepsIntoCombine;
};

} // namespace

Cost& Cost::operator+=(const Cost& later) {
    for (const auto sum : {&Cost::steps, &Cost::warps, &Cost::divergentWarps, &Cost::lanes, &Cost::activeLanes,
                           &Cost::bankConflicts, &Cost::sectors, &Cost::idealSectors, &Cost::globalBytes,
                           &Cost::atomics, &Cost::barriers, &Cost::work, &Cost::span}) {
        this->*sum += later.*sum;
    }
    conflictWays = std::max(conflictWays, later.conflictWays);
    contention = std::max(contention, later.contention);
    return *this;
}

Cost costOfStep(const ProgramMap& program, const Trace& trace, const Step& step, const Hardware& hardware) {
    return StepCoster(program, trace, hardware).costOf(step);
}

PassCost costOfPass(const ProgramMap& program, const Trace& trace, const Hardware& hardware, Counting counting) {
    const StepCoster coster(program, trace, hardware, counting);
    PassCost pass;
    for (const Step& step : trace.steps) {
        const Cost cost = coster.costOf(step);
        pass.steps.add(cost);
        pass.lines[lineOfStep(program, step)] += cost;
        pass.total += cost;
    }
    return pass;
}

Cost costOfRun(const Recording& recording, const Hardware& hardware) {
    Cost total;
    for (const PassRecord& pass : recording.passes) {
        if (!pass.trace->groups.empty()) {
            total += costOfPass(*recording.program, *pass.trace, hardware).total;
        }
    }
    return total;
}

SourceLocation lineOfStep(const ProgramMap& program, const Step& step) {
    const SourceLocation start = program.statements[step.statement].location;
    return {start.file, start.line};
}

} // namespace lanescope
