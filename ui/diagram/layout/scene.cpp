#include "ui/diagram/layout/scene.h"

namespace lanescope::diagram {
namespace {

template <class Key, class Value, class Make>
const Value& remembered(std::map<Key, Value>& known, const Key& key, Make make) {
    const auto found = known.find(key);
    return found != known.end() ? found->second : known.emplace(key, make()).first->second;
}

} // namespace

const Figure& Scene::figure(PassIndex pass) const {
    return remembered(m_figures, pass, [&] { return buildFigure(*m_recording, pass); });
}

const Narration& Scene::narration(Position position) const {
    return remembered(m_narrations, position, [&] { return narrate(*m_recording, position); });
}

const GroupHeat& Scene::heat(PassIndex pass) const {
    return remembered(m_heats, pass, [&] { return measureGroups(*m_recording, figure(pass)); });
}

} // namespace lanescope::diagram
