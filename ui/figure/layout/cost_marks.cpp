#include "ui/figure/layout/cost_marks.h"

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

/// The cells that a step writes and reads, each with the event that does so.
std::vector<Reading> touchedSpots(const Figure& figure, StepIndex step, Overlay overlay) {
    std::vector<Reading> touched;
    for (const CellIndex index : figure.actions[step].writes) {
        const Cell& cell = figure.cells[index];
        if (cell.event && !cell.parked) {
            touched.push_back({{index, cell.row}, *cell.event});
        }
    }
    // Warps and atomics are about who does the work, which the written cells tell.
    if (overlay == Overlay::Banks || overlay == Overlay::Sectors || touched.empty()) {
        std::ranges::copy_if(figure.actions[step].readings, std::back_inserter(touched),
                             [&](const Reading& reading) { return !figure.cells[reading.spot.cell].parked; });
    }
    return touched;
}

} // namespace

std::optional<std::uint64_t> regionOf(const Figure& figure, const Cell& cell, const CostView& view) {
    const Storage& memory = figure.memories[cell.memory];
    const std::uint64_t offset = static_cast<std::uint64_t>(cell.index) * memory.element.bytes;
    if (cell.content == Cell::Content::OutOfBounds) {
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

CostMarks markCosts(const Recording& recording, const Figure& figure, StepIndex step, const CostView& view) {
    const Trace& trace = *recording.passes[figure.pass].trace;
    const Step& executed = trace.steps[step];
    CostMarks marks{costRemark(costOfStep(*recording.program, trace, executed, view.hardware), view.overlay)};
    if (view.overlay == Overlay::None) {
        return marks;
    }

    const std::vector<std::uint32_t> burdens = burdensOf(*recording.program, trace, executed, view);
    std::map<std::pair<RowIndex, int>, CostMark> byPlace;
    for (const Reading& touch : touchedSpots(figure, step, view.overlay)) {
        const bool isOwn = touch.event >= executed.firstEvent && touch.event < executed.endEvent;
        const std::uint32_t burden = isOwn ? burdens[touch.event.value - executed.firstEvent.value] : 0;
        if (burden == 0) {
            continue;
        }
        const Cell& cell = figure.cells[touch.spot.cell];
        const std::uint64_t number = view.overlay == Overlay::Warps
                                         ? trace.events[touch.event].item.value / view.hardware.warpWidth
                                         : regionOf(figure, cell, view).value_or(burden);
        CostMark& mark = byPlace[{touch.spot.row, cell.column}];
        if (!mark.isCostly) {
            mark = {touch.spot.row, cell.column, number, burden > 1, cell.event == touch.event};
        }
    }
    for (const auto& placed : byPlace) {
        marks.cells.push_back(placed.second);
    }
    return marks;
}

} // namespace lanescope::diagram
