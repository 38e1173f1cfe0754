#include "ui/figure/layout/scene.h"

namespace lanescope::diagram {
namespace {

template <class Key, class Value, class Make>
const Value& remembered(std::map<Key, Value>& known, const Key& key, Make make) {
    const auto found = known.find(key);
    return found != known.end() ? found->second : known.emplace(key, make()).first->second;
}

} // namespace

const Narration& Scene::narration(Position position) const {
    return remembered(m_narrations, position, [&] { return narrate(recording(), position); });
}

const Lighting& Scene::lighting(const std::shared_ptr<const Inquiry>& inquiry, PassIndex pass) const {
    if (inquiry != m_inquiry) {
        m_lightings.clear();
    }
    m_inquiry = inquiry;
    return remembered(m_lightings, pass, [&] { return Lighting(*inquiry, figure(pass)); });
}

const CostMarks& Scene::costMarks(Position position, const CostView& view) const {
    if (const std::pair wanted(position, view); std::exchange(m_marked, wanted) != wanted) {
        m_costMarks = position.step ? markCosts(recording(), figure(position.pass), *position.step, view) : CostMarks();
    }
    return m_costMarks;
}

const GroupHeat& Scene::heat(PassIndex pass) const {
    return remembered(m_heats, pass, [&] { return measureGroups(recording(), figure(pass)); });
}

} // namespace lanescope::diagram
