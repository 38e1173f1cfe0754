#include "core/analysis/check/consequences.h"

#include "core/recording/access.h"

#include <algorithm>

namespace lanescope {

Consequences::Consequences(const ProgramMap& program, const Dependences& dependences, const Bindings& bindings,
                           std::size_t groupSize)
    : m_program(program), m_dependences(dependences), m_bindings(bindings), m_ofItem(groupSize),
      m_spoiled(bindings.size()) {}

void Consequences::beginGroup(GroupIndex group) {
    m_group = group;
    if (!std::exchange(m_any, false)) {
        return;
    }
    m_ofGroup.clear();
    for (auto& origins : m_ofItem) {
        origins.clear();
    }
    for (ObjectId object; object < m_spoiled.endKey(); ++object) {
        if (m_program.objects[object].space != Space::Global) {
            m_spoiled[object] = {};
        }
        m_any |= m_spoiled[object].tracks();
    }
}

void Consequences::inherit(ObjectId object, const ByteBits& spoiled) {
    m_spoiled[object] = spoiled;
    m_any |= spoiled.tracks();
}

void Consequences::spoil(ItemIndex item, SiteId site, Bearing own) {
    const Reach* reach = &reachOf(site, own);
    for (std::vector<const Reach*>* origins : {&m_ofItem[item], &m_ofGroup}) {
        if (std::ranges::find(*origins, reach) == origins->end()) {
            origins->push_back(reach);
        }
    }
    m_any = true;
}

std::size_t Consequences::startOf(const Access& access) const {
    const bool isPrivate = m_program.objects[access.object].space == Space::Private;
    return (isPrivate ? access.stamp.item().value * m_bindings[access.object].bytes : 0) + access.offset;
}

void Consequences::spoilBytes(const Access& access) {
    const Binding& binding = m_bindings[access.object];
    ByteBits& spoiled = m_spoiled[binding.storage];
    if (!spoiled.tracks()) {
        spoiled =
            ByteBits(binding.bytes * (m_program.objects[access.object].space == Space::Private ? m_ofItem.size() : 1));
    }
    spoiled.set(startOf(access), access.bytes);
}

void Consequences::follow(const Access& access) {
    const SiteId site = access.stamp.siteId();
    ByteBits& spoiled = m_spoiled[m_bindings[access.object].storage];
    const bool readsSpoiled =
        readsMemory(m_program.sites[site]) && spoiled.tracks() && spoiled.any(startOf(access), access.bytes);
    if (readsSpoiled) {
        spoil(access.stamp.item(), site);
    }
    if (!writesMemory(m_program.sites[site])) {
        return;
    }
    if (readsSpoiled || bearingOf(m_ofItem[access.stamp.item()], site) != None) {
        spoilBytes(access);
    } else if (spoiled.tracks()) {
        spoiled.clear(startOf(access), access.bytes);
    }
}

void Consequences::share(SiteId site, std::uint32_t first, std::uint32_t end) {
    const auto offersSpoiled = [&](const auto& origins) { return bearingOf(origins, site) != None; };
    if (m_any && std::any_of(m_ofItem.begin() + first, m_ofItem.begin() + end, offersSpoiled)) {
        for (ItemIndex item(first); item.value < end; ++item) {
            spoil(item, site);
        }
    }
}

bool Consequences::explains(const Witness& fault) const {
    if (m_ofGroup.empty() || fault.group != m_group) {
        return false;
    }
    const SiteKind kind = m_program.sites[fault.site].kind;
    // What goes wrong at a meeting point may be due to any work-item, also to one that stayed away.
    const std::uint8_t bearing = bearingOf(isMeeting(kind) ? m_ofGroup : m_ofItem[fault.item], fault.site);
    // A value that is only stored or passed on does no harm there.
    return (isAccess(kind) || isMeeting(kind) ? bearing & ~OnValue : bearing) != None;
}

bool Consequences::misplaces(const Witness& access) const {
    return access.group == m_group && (bearingOf(m_ofItem[access.item], access.site) & OnAddress) != 0;
}

bool Consequences::mayHaveDerailed(SiteId read) {
    return std::ranges::any_of(m_derailments,
                               [&](SiteId site) { return (reachOf(read, None)[site] & OnRunning) != 0; });
}

std::uint8_t Consequences::bearingOf(const std::vector<const Reach*>& origins, SiteId site) {
    std::uint8_t bearing = None;
    for (const Reach* reach : origins) {
        bearing |= (*reach)[site];
    }
    return bearing;
}

void Consequences::indexUsers() {
    for (SiteId site; site < m_dependences.endKey(); ++site) {
        for (const Ingredient& ingredient : m_dependences[site].value) {
            m_users[ingredient.source].emplace_back(site, OnValue);
        }
        for (const Ingredient& ingredient : m_dependences[site].address) {
            m_users[ingredient.source].emplace_back(site, OnAddress);
        }
        m_sitesOfFunction[m_program.statements[m_program.sites[site].statement].function].push_back(site);
    }
}

const Consequences::Reach& Consequences::reachOf(SiteId origin, Bearing own) {
    const auto [entry, isNew] = m_reaches.try_emplace({origin, own}, m_program.sites.size());
    Reach& reach = entry->second;
    if (!isNew) {
        return reach;
    }
    if (m_sitesOfFunction.empty()) {
        indexUsers();
    }
    std::vector<SiteId> open{origin};
    reach[origin] = own;
    const auto mark = [&](SiteId site, Bearing bearing) {
        if (std::exchange(reach[site], static_cast<std::uint8_t>(reach[site] | bearing)) == None) {
            open.push_back(site);
        }
    };
    while (!open.empty()) {
        const SiteId id = open.back();
        open.pop_back();
        const Site& site = m_program.sites[id];
        for (const auto& [user, bearing] :
             m_users[site.kind == SiteKind::Assign ? Source(site.variable) : Source(id)]) {
            mark(user, bearing);
        }
        for (SiteId governed = m_dependences[id].firstGoverned; governed < m_dependences[id].endGoverned; ++governed) {
            mark(governed, OnRunning);
        }
        if (site.kind == SiteKind::Enter) {
            for (const SiteId inside : m_sitesOfFunction[site.operation]) {
                mark(inside, OnRunning);
            }
        }
    }
    return reach;
}

} // namespace lanescope
