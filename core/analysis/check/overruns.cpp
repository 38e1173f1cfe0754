#include "core/analysis/check/overruns.h"

#include "core/analysis/check/race/suppliers.h"
#include "core/analysis/phrases.h"
#include "core/recording/access.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope {

void Overruns::add(const ProgramMap& program, PassIndex pass, const Witness& access) {
    m_sites[access.site].insert(access.object);
    m_leaders.try_emplace(access.object, access.object);
    if (std::exchange(m_group, {pass, access.group}) != std::pair(pass, access.group)) {
        m_firstBuffers.clear();
    }
    if (program.objects[access.object].space != Space::Local &&
        program.objects[access.object].space != Space::Private) {
        const ObjectId leader = leaderOf(m_firstBuffers.try_emplace(access.item, access.object).first->second);
        m_leaders[leaderOf(access.object)] = leader;
    }
}

ObjectId Overruns::leaderOf(ObjectId object) const {
    while (m_leaders.at(object) != object) {
        object = m_leaders.at(object);
    }
    return object;
}

bool Overruns::isOverrun(const Finding& finding) const {
    const auto site =
        finding.kind == FindingKind::OutOfBounds ? m_sites.find(finding.witnesses.front().site) : m_sites.end();
    return site != m_sites.end() && site->second.contains(finding.witnesses.front().object);
}

void Overruns::join(const ProgramMap& program, std::vector<Finding>& findings) const {
    std::vector<Finding> joined;
    std::map<ObjectId, std::size_t> places;
    for (Finding& finding : findings) {
        if (!isOverrun(finding)) {
            joined.push_back(std::move(finding));
            continue;
        }
        const ObjectId leader = leaderOf(finding.witnesses.front().object);
        if (const auto [place, isNew] = places.try_emplace(leader, joined.size()); !isNew) {
            joined[place->second].count += finding.count;
            for (const SourceLocation& location : finding.locations) {
                addLocation(joined[place->second], location);
            }
        } else {
            finding.remedy = remedyFor(program, finding);
            joined.push_back(std::move(finding));
        }
    }
    findings = std::move(joined);
}

std::string Overruns::remedyFor(const ProgramMap& program, const Finding& first) const {
    const ObjectId leader = leaderOf(first.witnesses.front().object);
    std::vector<SiteId> sites;
    std::vector<std::string> names;
    for (const auto& [site, objects] : m_sites) {
        for (const ObjectId object : objects) {
            if (leaderOf(object) == leader) {
                sites.push_back(site);
                names.push_back(program.objects[object].name);
            }
        }
    }
    if (std::ranges::count(names, names.front()) < std::ssize(names)) {
        return fmt::format("The same work-items overrun {}: test their index against the size once, and let those "
                           "beyond it skip the accesses on {}.",
                           listOnce(names), nameLines(program, sites));
    }
    std::erase_if(
        sites, [&](SiteId site) { return nameLine(program, site) == nameLine(program, first.witnesses.front().site); });
    return sites.empty() ? first.remedy
                         : fmt::format("{} The same goes for {}.", first.remedy, nameLines(program, sites));
}

bool Overruns::explains(const ProgramMap& program, const Race& race) const {
    const RacePair& pair = *race.pairs.front();
    if ((race.cause != RaceCause::SharedTarget && race.cause != RaceCause::LostUpdate) || pair.space != FencedGlobal ||
        pair.range.global[1] == 1 || !m_sites.contains(pair.later.site)) {
        return false;
    }
    // An index that comes from data can collide and overrun for different reasons.
    return std::ranges::none_of(suppliersOf(program, program.sites[pair.later.site].addressSources),
                                [&](const Source& source) {
                                    const auto* site = std::get_if<SiteId>(&source);
                                    return site != nullptr && isAccess(program.sites[*site].kind);
                                });
}

} // namespace lanescope
