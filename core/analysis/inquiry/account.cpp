#include "core/analysis/inquiry/account.h"

#include "core/analysis/flow_graph.h"
#include "core/analysis/phrases.h"
#include "core/recording/access.h"
#include "core/recording/completeness.h"
#include "core/recording/narration.h"
#include "core/recording/shape/shapes.h"
#include "core/recording/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace lanescope {
namespace {

const BufferState& stateOfCell(const Recording& recording, BufferCell cell) {
    const bool atEnd = cell.before >= recording.passes.endKey();
    return (atEnd ? recording.finalBuffers : recording.passes[cell.before].before)[cell.buffer];
}

std::string titleOfCell(const Recording& recording, BufferCell cell) {
    const BufferState& state = stateOfCell(recording, cell);
    const std::string name = nameCell(recording, cell.buffer, cell.index);
    return state.isWritten(cell.index) ? name + " = " + state.values[cell.index].toString() : name;
}

/// Looks through the statement's own arithmetic, to the cells and variables that it read.
std::vector<std::pair<std::string, Subject>> operandsOf(const Recording& recording, EventPlace place) {
    const Trace& trace = *recording.passes[place.pass].trace;
    std::vector<std::pair<std::string, Subject>> operands;
    std::vector<EventIndex> open{place.event};
    std::set<EventIndex> seen{place.event};
    // What an exchange merely overwrote is among its links, but is no operand.
    const std::vector<EventPlace> origins = FlowGraph(recording).originsOf(place).events;
    for (std::size_t next = 0; next < open.size(); ++next) {
        for (const EventIndex index : trace.valueSourcesOf(trace.events[open[next]])) {
            const EventPlace source{place.pass, index};
            if ((next == 0 && std::ranges::find(origins, source) == origins.end()) || !seen.insert(index).second) {
                continue;
            }
            const Event& event = trace.events[index];
            const SiteKind kind = siteAt(recording, source).kind;
            const bool isVariable = kind == SiteKind::Assign && event.step != trace.events[place.event].step &&
                                    recording.program->objects[event.object].kind == Object::Kind::Variable;
            if (isAccess(kind) || isVariable) {
                operands.emplace_back(titleOf(recording, source), seenBy(recording, source));
            } else {
                open.push_back(index);
            }
        }
    }
    return operands;
}

void describeWriter(const Recording& recording, EventPlace place, Account& account) {
    const ProgramMap& program = *recording.program;
    const Event& event = eventAt(recording, place);
    const bool reads = siteAt(recording, place).kind == SiteKind::Load;
    account.writer =
        fmt::format("{} by {} on {}{}.", reads ? "Read" : "Written",
                    nameWorkItem(recording, {place.pass, event.group, event.item}), nameLine(program, event.site),
                    recording.passes.size() > 1 ? fmt::format(", in pass {}", place.pass.value + 1) : "");
    if (event.fault != Fault::None) {
        account.writer += " The access is out of bounds, so it was not performed.";
    }
    const Step& step = recording.passes[place.pass].trace->steps[event.step];
    account.statement = program.statements[step.statement].text;
    account.operands = operandsOf(recording, place);
}

/// An untraced group that writes a cell's own value back leaves no sign of it.
bool mayBeWrittenUnseen(const Recording& recording, BufferCell cell) {
    for (PassIndex pass; pass < std::min(cell.before, recording.passes.endKey()); ++pass) {
        const PassRecord& record = recording.passes[pass];
        if (!isWhollyTraced(recording, pass) &&
            record.before[cell.buffer].values.bytes().data() != record.after[cell.buffer].values.bytes().data()) {
            return true;
        }
    }
    return false;
}

std::string describeUnwritten(const Inquiry& inquiry, BufferCell cell) {
    if (inquiry.behind().incomplete) {
        return "Written by a work-group that is not traced.";
    }
    if (mayHaveUntracedWriter(inquiry.recording(), cell)) {
        return "No traced work-group wrote it.";
    }
    return stateOfCell(inquiry.recording(), cell).isWritten(cell.index) ? "Uploaded by the host."
                                                                        : "Nothing has written it yet.";
}

std::string describeBehind(const Inquiry& inquiry) {
    const Flow& flow = inquiry.behind();
    if (flow.cells.empty()) {
        return flow.incomplete ? "" : "No input value feeds it.";
    }
    return fmt::format("Fed by {}{}: {}.", flow.incomplete ? "at least " : "",
                       countOf(flow.cells.size(), "input value"), listCells(inquiry.recording(), flow.cells));
}

std::string describeAhead(const Inquiry& inquiry) {
    const Flow& flow = inquiry.ahead();
    const auto writes = static_cast<std::uint64_t>(std::ranges::count_if(flow.events, [&](EventPlace place) {
        return place != inquiry.event() && writesMemory(siteAt(inquiry.recording(), place));
    }));
    if (writes == 0) {
        return flow.incomplete ? "Its value feeds no traced write." : "Its value feeds no later write.";
    }
    const std::string end = flow.cells.empty() ? "" : ", and ends in " + listCells(inquiry.recording(), flow.cells);
    return fmt::format("It feeds {}{}.", countOf(writes, "later write"), end);
}

std::string describeSteering(const Inquiry& inquiry) {
    const std::vector<BufferCell>& cells = inquiry.steering().cells;
    return cells.empty() ? "" : " Addresses on the way were chosen by " + listCells(inquiry.recording(), cells) + ".";
}

std::string describeSteered(const Inquiry& inquiry) {
    const std::vector<BufferCell>& cells = inquiry.steered().cells;
    return cells.empty() ? "" : " It chooses an address on the way to " + listCells(inquiry.recording(), cells) + ".";
}

std::string describeGap(const Inquiry& inquiry) {
    const bool behind = inquiry.behind().incomplete || inquiry.steering().incomplete;
    const bool ahead = inquiry.ahead().incomplete || inquiry.steered().incomplete;
    if (!behind && !ahead) {
        return {};
    }
    return fmt::format("The trail leaves the traced work-groups: {}{}{}.", behind ? "others wrote what fed it" : "",
                       behind && ahead ? ", and " : "", ahead ? "others may read it or what it feeds" : "");
}

} // namespace

std::string listCells(const Recording& recording, const std::vector<BufferCell>& cells) {
    std::map<BufferIndex, std::vector<std::uint64_t>> indices;
    for (const BufferCell& cell : cells) {
        indices[cell.buffer].push_back(cell.index);
    }
    std::vector<std::string> parts;
    parts.reserve(indices.size());
    for (const auto& [buffer, numbers] : indices) {
        parts.push_back(recording.plan.buffers[buffer].name + listSubscripts(shapeOf(recording, buffer), numbers));
    }
    return fmt::format("{}", fmt::join(parts, " and "));
}

bool mayHaveUntracedWriter(const Recording& recording, BufferCell cell) {
    if (!recording.footprints.empty()) {
        const auto last = recording.footprints[cell.buffer].writerOf(cell.index);
        if (!last || last->pass < cell.before) {
            return last && !isWhollyTraced(recording, last->pass);
        }
    }
    return mayBeWrittenUnseen(recording, cell);
}

Account accountOf(const Inquiry& inquiry) {
    const Recording& recording = inquiry.recording();
    if (const auto* unset = std::get_if<UnsetCell>(&inquiry.subject())) {
        return {.title = unset->name, .writer = "Nothing has written it yet."};
    }
    Account account{.ahead = describeAhead(inquiry) + describeSteered(inquiry), .gap = describeGap(inquiry)};
    if (const std::optional<EventPlace> event = inquiry.event()) {
        account.title = titleOf(recording, *event);
        account.behind = describeBehind(inquiry) + describeSteering(inquiry);
        describeWriter(recording, *event, account);
        if (siteAt(recording, *event).kind == SiteKind::Load && eventAt(recording, *event).fault == Fault::None &&
            account.operands.empty() && inquiry.behind().cells.empty() && !inquiry.behind().incomplete) {
            account.writer += " No work-item had written it.";
        }
    }
    if (const auto* cell = std::get_if<BufferCell>(&inquiry.subject())) {
        account.title = titleOfCell(recording, *cell);
        if (!inquiry.event()) {
            account.writer = describeUnwritten(inquiry, *cell);
        }
    }
    return account;
}

std::string titleOf(const Recording& recording, EventPlace place) {
    const ProgramMap& program = *recording.program;
    const Event& event = eventAt(recording, place);
    const Site& site = siteAt(recording, place);
    const bool hasCell = isAccess(site.kind) || site.kind == SiteKind::Assign;
    std::string name =
        hasCell ? nameCell(recording, place.pass, event.object, event.offset, site.type.bytes) : site.text;
    if (event.fault != Fault::None) {
        return name;
    }
    return name + " = " + formatValue(program, site.type, recording.passes[place.pass].trace->writtenBy(event, site));
}

std::string nameWorkItem(const Recording& recording, const WorkItem& item) {
    return nameItem(recording.plan.passes[item.pass].range, {.group = item.group, .item = item.item});
}

} // namespace lanescope
