#include "ui/figure/flow/cost_marks.h"

#include "core/analysis/cost/cost.h"
#include "core/analysis/cost/requests.h"
#include "core/recording/wording.h"

#include <algorithm>
#include <set>

namespace lanescope::diagram {
namespace {

using Overlay = CostView::Overlay;

QString costRemark(const Cost& cost, Overlay overlay) {
    const auto count = [](std::uint64_t number, const char* noun) {
        return QString::fromStdString(countOf(number, noun));
    };
    switch (overlay) {
    case Overlay::Warps:
        return cost.divergentWarps == 0
                   ? "no divergent warps"
                   : QString("%1 of %2 divergent").arg(cost.divergentWarps).arg(count(cost.warps, "warp"));
    case Overlay::Sectors:
        return cost.sectors == 0 ? "no global accesses"
                                 : QString("%1, ideally %2").arg(count(cost.sectors, "sector")).arg(cost.idealSectors);
    case Overlay::Atomics:
        return cost.contention <= 1 ? "no atomic contention"
                                    : QString("up to %1 atomics on one cell").arg(cost.contention);
    case Overlay::None:
        if (cost.contention > 1) {
            return QString("up to %1 atomics take turns on one cell").arg(cost.contention);
        }
        break;
    case Overlay::Banks:
        break;
    }
    if (cost.conflictWays == 0) {
        return overlay == Overlay::Banks ? "no local accesses" : "";
    }
    return cost.conflictWays == 1 ? "no bank conflicts" : QString("%1-way bank conflict").arg(cost.conflictWays);
}

/// For each event of a step: 0 if the overlay is not about it, 1 if it costs no more than it must, else more.
std::vector<std::uint32_t> burdensOf(const ProgramMap& program, const Trace& trace, const Step& step,
                                     const CostView& view) {
    if (view.overlay == Overlay::Atomics) {
        return contentionOf(program, trace, step);
    }
    const std::uint32_t width = view.hardware.warpWidth;
    std::map<std::pair<GroupIndex, std::uint32_t>, std::set<ItemIndex>> activeLanes;
    for (const Event& event : view.overlay == Overlay::Warps ? trace.eventsOf(step) : Request()) {
        activeLanes[{event.group, event.item.value / width}].insert(event.item);
    }

    std::vector<std::uint32_t> burdens;
    for (const Request request : requestsOf(trace, step, view.hardware)) {
        std::vector<std::uint32_t> part;
        if (view.overlay == Overlay::Banks) {
            part = conflictWaysOf(program, request, view.hardware);
        } else if (view.overlay == Overlay::Sectors) {
            const Traffic traffic = trafficOf(program, request);
            part.assign(request.size(), traffic.sectors == 0 ? 0 : traffic.sectors > traffic.idealSectors ? 2 : 1);
        } else {
            const std::uint32_t warp = request.front().item.value / width;
            const std::size_t lanes = std::min(width, trace.groupSize - warp * width);
            part.assign(request.size(), activeLanes[{request.front().group, warp}].size() < lanes ? 2 : 1);
        }
        burdens.insert(burdens.end(), part.begin(), part.end());
    }
    return burdens;
}

struct WarpCost {
    std::uint64_t ways = 0;
    Traffic traffic;
};

WarpMark markOfWarp(const WarpCost& cost, bool diverges, Overlay overlay) {
    if (overlay == Overlay::Banks && cost.ways > 0) {
        return {QString::fromStdString(countOf(cost.ways, "turn")), cost.ways > 1};
    }
    if (overlay == Overlay::Sectors && cost.traffic.sectors > 0) {
        return {QString::fromStdString(countOf(cost.traffic.sectors, "sector")),
                cost.traffic.sectors > cost.traffic.idealSectors};
    }
    return overlay == Overlay::Warps ? WarpMark{diverges ? "divergent" : "all at work", diverges} : WarpMark();
}

void markWarps(const ProgramMap& program, const Trace& trace, const Step& step, const CostView& view,
               CostMarks& marks) {
    const std::size_t width = view.hardware.warpWidth;
    std::map<std::pair<std::size_t, std::size_t>, WarpCost> costs;
    for (const Request request : requestsOf(trace, step, view.hardware)) {
        WarpCost& cost = costs[{trace.slotOf(request.front().group).value_or(0), request.front().item.value / width}];
        if (view.overlay == Overlay::Banks) {
            cost.ways =
                std::max<std::uint64_t>(cost.ways, std::ranges::max(conflictWaysOf(program, request, view.hardware)));
        } else if (view.overlay == Overlay::Sectors) {
            const Traffic traffic = trafficOf(program, request);
            cost.traffic.sectors += traffic.sectors;
            cost.traffic.idealSectors += traffic.idealSectors;
        }
    }
    for (const auto& [place, cost] : costs) {
        const auto [slot, warp] = place;
        const auto first = marks.working.begin() + static_cast<std::ptrdiff_t>(slot * trace.groupSize + warp * width);
        const auto end = first + static_cast<std::ptrdiff_t>(std::min(width, trace.groupSize - warp * width));
        marks.warps[place] = markOfWarp(cost, std::find(first, end, false) != end, view.overlay);
    }
}

} // namespace

std::vector<bool> itemsAtWork(const DataFlow& flow, const Trace& trace, StepIndex step) {
    std::vector<bool> working(flow.groups.size() * flow.groupSize);
    for (const Event& event : trace.eventsOf(trace.steps[step])) {
        working[flow.slotOf(event) * flow.groupSize + event.item.value] = true;
    }
    return working;
}

std::optional<std::uint64_t> regionOf(const DataFlow& flow, const Value& value, const CostView& view) {
    const Storage& memory = flow.memories[value.memory];
    const std::uint64_t offset = static_cast<std::uint64_t>(value.index) * memory.element.bytes;
    if (value.strays()) {
        return {};
    }
    if (view.overlay == Overlay::Banks && memory.space == Space::Local) {
        return view.hardware.bankOf(offset);
    }
    if (view.overlay == Overlay::Sectors && (memory.space == Space::Global || memory.space == Space::Constant)) {
        return Hardware::sectorOf(offset);
    }
    return {};
}

CostMarks markCosts(const Recording& recording, const DataFlow& flow, StepIndex step, const CostView& view) {
    const Trace& trace = *recording.passes[flow.pass].trace;
    const Step& executed = trace.steps[step];
    const Cost cost = costOfStep(*recording.program, trace, executed, view.hardware);
    CostMarks marks{.remark = costRemark(cost, view.overlay),
                    .working = itemsAtWork(flow, trace, step),
                    .turns = Turns(*recording.program, trace, executed, view),
                    .assumesHardware =
                        view.overlay != Overlay::Atomics && cost.conflictWays > 0 && cost.contention <= 1};
    if (view.overlay == Overlay::None) {
        return marks;
    }
    markWarps(*recording.program, trace, executed, view, marks);

    const std::vector<std::uint32_t> burdens = burdensOf(*recording.program, trace, executed, view);
    const auto mark = [&](const Access& access) {
        const bool isOwn = access.event >= executed.firstEvent && access.event < executed.endEvent;
        if (const std::uint32_t burden = isOwn ? burdens[access.event.value - executed.firstEvent.value] : 0) {
            const std::uint64_t number = view.overlay == Overlay::Warps
                                             ? trace.events[access.event].item.value / view.hardware.warpWidth
                                             : regionOf(flow, flow.values[access.value], view).value_or(burden);
            marks.accesses[{access.event, access.value}] = {number, burden > 1};
        }
    };
    std::ranges::for_each(flow.actions[step].writes, mark);
    std::ranges::for_each(flow.actions[step].readings, mark);
    return marks;
}

} // namespace lanescope::diagram
