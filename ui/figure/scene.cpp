#include "ui/figure/scene.h"

namespace lanescope::diagram {
namespace {

template <class Key, class Value, class Make>
const Value& remembered(std::map<Key, Value>& known, const Key& key, Make make) {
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

const Narration& Scene::narration(Position position) const {
    return remembered(m_narrations, position, [&] { return narrate(recording(), position); });
}

const Lighting& Scene::lighting(const std::shared_ptr<const Inquiry>& inquiry, PassIndex pass) const {
    if (inquiry != m_inquiry) {
        m_lightings.clear();
    }
    m_inquiry = inquiry;
    return remembered(m_lightings, pass, [&] { return Lighting(*inquiry, flow(pass)); });
}

const CostMarks& Scene::costMarks(Position position, const CostView& view) const {
    if (const std::pair wanted(position, view); std::exchange(m_marked, wanted) != wanted) {
        m_costMarks = position.step ? markCosts(recording(), flow(position.pass), *position.step, view) : CostMarks();
    }
    return m_costMarks;
}

const GroupHeat& Scene::heat(PassIndex pass) const {
    return remembered(m_heats, pass, [&] { return measureGroups(recording(), figure(pass)); });
}

} // namespace lanescope::diagram
