#include "core/analysis/cause/differences.h"

#include "core/analysis/inquiry/account.h"
#include "core/analysis/phrases.h"
#include "core/recording/access.h"
#include "core/recording/shape/shapes.h"
#include "core/recording/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope {
namespace {

std::vector<BufferCell> cellsOnlyIn(const Flow& flow, const Flow& other) {
    std::vector<BufferCell> cells;
    std::ranges::set_difference(flow.cells, other.cells, std::back_inserter(cells));
    return cells;
}

/// The read behind a trail that comes nearest to a cell.
std::optional<EventPlace> nearestRead(const Trail& trail, BufferCell wanted) {
    std::optional<EventPlace> nearest;
    std::size_t least = SIZE_MAX;
    for (const EventPlace place : trail.flow().events) {
        for (const BufferCell cell : trail.graph().cellsOf(place)) {
            const std::size_t distance = std::max(cell.index, wanted.index) - std::min(cell.index, wanted.index);
            if (cell.buffer == wanted.buffer && distance < least && readsMemory(trail.graph().siteAt(place))) {
                nearest = place;
                least = distance;
            }
        }
    }
    return nearest;
}

/// Where what an access read is taken out of memory again, on its way along a trail.
std::optional<EventPlace> nextPickUp(const Trail& trail, EventPlace read) {
    std::set<EventPlace> carriers{read};
    for (const EventPlace place : trail.flow().events) {
        const std::vector<EventPlace> sources = trail.graph().originsOf(place).events;
        if (std::ranges::any_of(sources, [&](EventPlace source) { return carriers.contains(source); })) {
            if (readsMemory(trail.graph().siteAt(place))) {
                return place;
            }
            carriers.insert(place);
        }
    }
    return std::nullopt;
}

/// Adds the lines that set what an access's index is made of, and the loops around it.
void addLinesOfIndex(Clue& clue, const Trail& trail, EventPlace access) {
    const FlowGraph& graph = trail.graph();
    const Trace& trace = graph.traceOf(access.pass);
    const auto add = [&](SourceLocation location) {
        if (std::ranges::count(clue.locations, location.line, &SourceLocation::line) == 0) {
            clue.locations.push_back(location);
        }
    };
    for (const EventIndex source : trace.addressSourcesOf(graph.eventAt(access))) {
        const Site& site = graph.siteAt({access.pass, source});
        if (site.kind == SiteKind::Assign &&
            trail.program().statements[site.statement].kind != Statement::Kind::Entry) {
            add(locationOf(trail.program(), trace.events[source].site));
        }
    }
    for (const auto& [loop, iteration] : trace.steps[graph.eventAt(access).step].iterations) {
        add(trail.program().loops[loop].location);
    }
}

/// The first event of each site that moves data behind a trail.
std::map<SiteId, EventPlace> dataSitesOf(const Trail& trail) {
    std::map<SiteId, EventPlace> sites;
    for (const EventPlace place : trail.flow().events) {
        const Site& site = trail.graph().siteAt(place);
        const bool isEntry = trail.program().statements[site.statement].kind == Statement::Kind::Entry;
        if (isAccess(site.kind) || (site.kind == SiteKind::Assign && !isEntry)) {
            sites.try_emplace(trail.graph().eventAt(place).site, place);
        }
    }
    return sites;
}

/// A variable that a loop's body declares is made anew in each round, and so loses nothing.
bool outlivesRound(const ProgramMap& program, const Site& assignment) {
    const Statement& statement = program.statements[assignment.statement];
    const Object& variable = program.objects[assignment.variable];
    return variable.kind == Object::Kind::Variable && variable.function == statement.function &&
           (statement.loops.empty() || variable.location < program.loops[statement.loops.back()].location);
}

std::vector<bool> usedEventsOf(const Trace& trace) {
    std::vector<bool> used(trace.events.size());
    for (const EventIndex source : trace.links) {
        used[source.value] = true;
    }
    return used;
}

struct GroupReads {
    std::size_t count = 0;
    /// Those whose values go into no buffer.
    std::vector<EventPlace> fruitless;
};

/// The reads of buffers by the group that made a write.
GroupReads readsBeside(const FlowGraph& graph, EventPlace write) {
    std::vector<EventPlace> reads;
    std::vector<EventPlace> writes;
    for (EventPlace place{write.pass}; place.event < graph.traceOf(place.pass).events.endKey(); ++place.event) {
        if (graph.eventAt(place).group == graph.eventAt(write).group && !graph.cellsOf(place).empty()) {
            (writesMemory(graph.siteAt(place)) ? writes : reads).push_back(place);
        }
    }
    std::vector<EventPlace> fruitful = graph.ancestorsOf(writes);
    std::ranges::sort(fruitful);
    GroupReads found{.count = reads.size()};
    std::ranges::set_difference(reads, fruitful, std::back_inserter(found.fruitless));
    return found;
}

/// The loop around a store, or else around the next read of the same array.
std::optional<LoopId> loopThatPicksUp(const Trail& trail, EventPlace store) {
    const FlowGraph& graph = trail.graph();
    for (EventPlace place = store; place.event < graph.traceOf(place.pass).events.endKey(); ++place.event) {
        const Site& site = graph.siteAt(place);
        const auto& loops = trail.program().statements[site.statement].loops;
        if ((place == store || readsMemory(site)) && graph.eventAt(place).object == graph.eventAt(store).object &&
            !loops.empty()) {
            return loops.back();
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Clue> compareInputs(const Trail& own, const Trail& reference) {
    if (!reference.write() || own.flow().incomplete || reference.flow().incomplete) {
        return std::nullopt;
    }
    const Recording& recording = own.recording();
    const auto isShared = [&](BufferCell cell) { return cell.buffer < recording.plan.buffers.endKey(); };
    const std::vector<BufferCell> extra = cellsOnlyIn(own.flow(), reference.flow());
    const std::vector<BufferCell> missing = cellsOnlyIn(reference.flow(), own.flow());
    if ((extra.empty() && missing.empty()) || !std::ranges::all_of(missing, isShared)) {
        return std::nullopt;
    }
    const std::string name = nameCell(recording, own.cell().buffer, own.cell().index);
    std::optional<EventPlace> read = nearestRead(own, extra.empty() ? missing.front() : extra.front());
    // If the group did fetch what is missing, the slip lies in how it is picked up.
    if (read && !missing.empty() && !own.graph().readersOf(missing.front()).empty()) {
        read = nextPickUp(own, *read).value_or(*read);
    }
    const std::string where =
        read ? fmt::format(" See {} on {}.", own.graph().siteAt(*read).text, own.lineOf(*read)) : "";
    const std::string difference =
        missing.empty() ? fmt::format("takes {}, and the reference kernel's does not", listCells(recording, extra))
        : extra.empty() ? fmt::format("lacks {}, which the reference kernel takes", listCells(recording, missing))
                        : fmt::format("takes {} where the reference kernel takes {}", listCells(recording, extra),
                                      listCells(recording, missing));
    Clue clue = own.clueAt(read.value_or(own.write().value()), Clue::Kind::Difference,
                           fmt::format("{} {}.{}", name, difference, where));
    if (read) {
        addLinesOfIndex(clue, own, *read);
    }
    return clue;
}

std::optional<Clue> compareStatements(const Trail& wrong, const std::vector<Trail>& right) {
    if (right.empty() || wrong.flow().incomplete) {
        return std::nullopt;
    }
    const std::map<SiteId, EventPlace> own = dataSitesOf(wrong);
    std::map<SiteId, std::size_t> timesInRight;
    for (const Trail& trail : right) {
        for (const auto& [site, place] : dataSitesOf(trail)) {
            ++timesInRight[site];
        }
    }
    const std::string name = nameCell(wrong.recording(), wrong.cell().buffer, wrong.cell().index);
    const auto textOf = [&](SiteId site) { return wrong.program().sites[site].text; };
    for (const auto& [site, place] : own) {
        if (!timesInRight.contains(site)) {
            return wrong.clueAt(place, Clue::Kind::Difference,
                                fmt::format("Unlike the right values near it, {} depends on {} on {}.", name,
                                            textOf(site), wrong.lineOf(place)));
        }
    }
    for (const auto& [site, place] : dataSitesOf(right.front())) {
        if (timesInRight.at(site) == right.size() && !own.contains(site)) {
            return right.front().clueAt(place, Clue::Kind::Difference,
                                        fmt::format("Unlike the right values near it, {} gets nothing from {} on {}.",
                                                    name, textOf(site), right.front().lineOf(place)));
        }
    }
    return std::nullopt;
}

std::optional<Clue> findStrandedValue(const Trail& trail) {
    const FlowGraph& graph = trail.graph();
    const GroupReads reads = readsBeside(graph, trail.write().value());
    const std::vector<EventPlace> carriers = graph.descendantsOf(reads.fruitless);
    const auto last = std::find_if(carriers.rbegin(), carriers.rend(),
                                   [&](EventPlace place) { return writesMemory(graph.siteAt(place)); });
    if (last == carriers.rend() || usedEventsOf(graph.traceOf(last->pass))[last->event.value]) {
        return std::nullopt;
    }
    // A few mere copies may well go unused, as the corners of a halo do.
    if (flowBehind(graph, {.events = {*last}}).cells.size() < 2 && 3 * reads.fruitless.size() < reads.count) {
        return std::nullopt;
    }
    Clue clue = trail.clueAt(*last, Clue::Kind::Difference,
                             fmt::format("{} from {} is never picked up: {} of the {} values that its work-group reads "
                                         "reach no buffer.",
                                         titleOf(trail.recording(), *last), trail.lineOf(*last), reads.fruitless.size(),
                                         reads.count));
    if (const auto loop = loopThatPicksUp(trail, *last)) {
        const SourceLocation location = trail.program().loops[*loop].location;
        clue.text += fmt::format(" See the bounds of the loop on {}.", nameLine(trail.program(), location));
        clue.locations.push_back(location);
    }
    return clue;
}

std::optional<Clue> findDiscardedValue(const Trail& trail) {
    const FlowGraph& graph = trail.graph();
    const EventPlace write = trail.write().value();
    const Trace& trace = graph.traceOf(write.pass);
    const Event& writer = graph.eventAt(write);
    std::set<ObjectId> behind;
    for (const EventPlace place : trail.flow().events) {
        if (const Site& site = graph.siteAt(place); site.kind == SiteKind::Assign) {
            behind.insert(site.variable);
        }
    }
    const std::vector<bool> used = usedEventsOf(trace);
    std::map<ObjectId, EventPlace> unused;
    for (EventPlace place{write.pass}; place < write; ++place.event) {
        const Event& event = graph.eventAt(place);
        const Site& site = graph.siteAt(place);
        if (site.kind != SiteKind::Assign || event.item != writer.item || event.group != writer.group ||
            !behind.contains(site.variable)) {
            continue;
        }
        if (const auto lost = unused.find(site.variable); lost != unused.end()) {
            return trail.clueAt(place, Clue::Kind::Difference,
                                fmt::format("{} from {} is never used: {} overwrites it.",
                                            titleOf(trail.recording(), lost->second), trail.lineOf(lost->second),
                                            trail.lineOf(place)));
        }
        if (event.carriesData && !used[place.event.value] && outlivesRound(trail.program(), site)) {
            unused[site.variable] = place;
        }
    }
    return std::nullopt;
}

} // namespace lanescope
