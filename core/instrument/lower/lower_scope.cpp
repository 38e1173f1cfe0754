#include "core/instrument/lower/lowering.h"

#include <fmt/format.h>

namespace lanescope::instrumenter {

void Lowering::beginLifetime(const clang::VarDecl& variable) {
    const Survey& survey = m_program.survey();
    if (survey.hasObject(variable) && survey.pointedAt.contains(survey.objectOf(variable))) {
        m_living.push_back(survey.objectOf(variable));
    }
}

/// Naming a variable brings it back to life, so only the ends of lifetimes are written out here.
void Lowering::endLifetimes(std::span<const ObjectId> variables) {
    for (const ObjectId variable : variables) {
        m_writer.flow().run(fmt::format("LS_LIFE({}) |= 1", variable.value));
    }
}

void Lowering::closeScope(std::size_t livingBefore) {
    endLifetimes(std::span(m_living).subspan(livingBefore));
    m_living.resize(livingBefore);
}

void Lowering::governUntil(Label target, SiteId decision, SiteId first) {
    if (!m_writer.isSilent()) {
        m_writer.dependenceOf(decision).firstGoverned = first;
        m_departures[target].decisions.push_back(decision);
    }
}

void Lowering::jumpTo(Label target, const std::string& keyword) {
    const SiteId site = m_writer.addSite({.kind = SiteKind::Jump, .operation = keyword}, nullptr);
    m_writer.flow().jumpFrom(site, target);
    // Leaving a loop also decides about the earlier statements of its later rounds.
    const bool staysInLoop = m_loopStarts.empty() || target == m_continue;
    governUntil(target, site, staysInLoop ? site : target == m_break ? m_loopStarts.back() : m_loopStarts.front());
    m_departures[target].living.insert(m_living.begin(), m_living.end());
}

void Lowering::arriveAt(Label label) {
    m_writer.flow().place(label);
    Departures departures = std::exchange(m_departures[label], {});
    for (const SiteId decision : departures.decisions) {
        m_writer.dependenceOf(decision).endGoverned = m_program.map().sites.endKey();
    }
    for (const ObjectId variable : m_living) {
        departures.living.erase(variable);
    }
    endLifetimes(std::vector(departures.living.begin(), departures.living.end()));
}

} // namespace lanescope::instrumenter
