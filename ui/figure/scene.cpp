#include "ui/figure/scene.h"

#include "core/analysis/inquiry/inquiry.h"
#include "ui/figure/grid/board.h"

namespace lanescope::diagram {
namespace {

template <class Key, class Value, class Make>
Value& remembered(std::map<Key, Value>& known, const Key& key, Make make) {
    const auto found = known.find(key);
    return found != known.end() ? found->second : known.emplace(key, make()).first->second;
}

using Witnesses = std::span<const Witness>;

/// The witnesses of dropped input are one access, then elements of the input.
Witnesses accessesOf(const Finding& finding) {
    const Witnesses all = finding.witnesses;
    return finding.kind == FindingKind::DroppedInput ? all.first(std::min<std::size_t>(all.size(), 1)) : all;
}

} // namespace

const std::vector<EventIndex>& Scene::witnesses(const Moment& moment, PassIndex pass) const {
    const bool isHere = moment.finding && recording().findings[*moment.finding].pass == pass;
    return remembered(m_witnesses, isHere ? moment.finding : std::nullopt, [&] {
        std::vector<EventIndex> events;
        for (const Witness& witness : isHere ? accessesOf(recording().findings[*moment.finding]) : Witnesses()) {
            if (const std::optional<EventIndex> event = locate(*recording().passes[pass].trace, witness)) {
                events.push_back(*event);
            }
        }
        return events;
    });
}

const Narration& Scene::narration(Position position, std::optional<GroupIndex> group) const {
    return remembered(m_narrations, std::pair(position, group), [&] { return narrate(recording(), position, group); });
}

const Lighting* Scene::lighting(const Moment& moment, PassIndex pass) const {
    if (!moment.inquiry) {
        return nullptr;
    }
    if (std::exchange(m_inquiry, moment.inquiry) != moment.inquiry) {
        m_lightings.clear();
    }
    return &remembered(m_lightings, pass, [&] { return Lighting(*moment.inquiry, flow(pass)); });
}

const CostMarks& Scene::costMarks(Position position, const CostView& view) const {
    if (const std::pair wanted(position, view); std::exchange(m_marked, wanted) != wanted) {
        m_costMarks = position.step ? markCosts(recording(), flow(position.pass), *position.step, view) : CostMarks();
    }
    return m_costMarks;
}

std::span<const Stage> Scene::stages() const {
    if (!m_stages) {
        m_stages = findStages(m_figures);
    }
    return *m_stages;
}

std::optional<std::size_t> Scene::stageOf(const Moment& moment) const {
    return moment.finding || moment.picture == Picture::Grid
               ? std::nullopt
               : stageAt(recording(), stages(), moment.position, moment.firstStep);
}

Picture Scene::pictureOf(const Moment& moment) const {
    if (stageOf(moment)) {
        return Picture::Stages;
    }
    const DataFlow& shown = flow(moment.position.pass);
    const bool isGrid = moment.picture ? moment.picture == Picture::Grid : grid::suitsGrid(recording(), shown);
    return isGrid && !shown.groups.empty() ? Picture::Grid : Picture::Rows;
}

Focus Scene::focusOf(const Moment& moment) const {
    const PassIndex pass = moment.position.pass;
    const Trace& trace = *recording().passes[pass].trace;
    const auto doerOf = [&](EventIndex event) { return Focus{trace.events[event].group, trace.events[event].item}; };
    if (const std::vector<EventIndex>& events = witnesses(moment, pass); !events.empty()) {
        // A race is shown at its later access.
        return doerOf(recording().findings[moment.finding.value()].kind == FindingKind::Race ? std::ranges::max(events)
                                                                                             : events.front());
    }
    if (const WorkItem* item = moment.inquiry ? moment.inquiry->workItem() : nullptr;
        item != nullptr && item->pass == pass && trace.slotOf(item->group)) {
        return {item->group, item->item};
    }
    if (const auto asked = moment.inquiry ? moment.inquiry->event() : std::nullopt; asked && asked->pass == pass) {
        return doerOf(asked->event);
    }
    return moment.focus && trace.slotOf(moment.focus->group) ? *moment.focus : Focus{m_figures.typicalGroupOf(pass)};
}

const Mosaic& Scene::portrait(const DataFlow& flow, const grid::Sheet& sheet, int slice, bool after) const {
    std::erase_if(m_portraits, [&](const auto& known) { return std::get<PassIndex>(known.first) != flow.pass; });
    return remembered(m_portraits, std::tuple(flow.pass, sheet.memory, slice, after), [&] {
        const PassRecord& record = recording().passes[flow.pass];
        const std::optional<BufferIndex> buffer = flow.memories[sheet.memory].buffer;
        return buffer && (after || !sheet.startsBlank)
                   ? portraitOf(sheet, (after ? record.after : record.before)[*buffer], slice)
                   : Mosaic();
    });
}

DataFlow& Scene::spareFlow(PassIndex pass) const {
    return remembered(m_spareFlows, pass, [&] {
        const DataFlow& own = flow(pass);
        DataFlow spare{pass, own.groups, own.groupSize, own.memories};
        for (Storage memory : own.memories) {
            memory.isResult = true;
            spare.memories.add(std::move(memory));
        }
        return spare;
    });
}

const GroupHeat& Scene::heat(PassIndex pass) const {
    return remembered(m_heats, pass, [&] { return measureGroups(recording(), figure(pass)); });
}

} // namespace lanescope::diagram
