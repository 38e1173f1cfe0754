#include "core/analysis/check/overruns.h"

#include "core/analysis/check/race/suppliers.h"
#include "core/analysis/phrases.h"
#include "core/recording/access.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope {
namespace {

/// The write to a local array that a read supplies in its own statement. Skipping it would leave an old value there.
const Site* localCopyOf(const ProgramMap& program, SiteId read) {
    const auto copy = std::ranges::find_if(program.sites, [&](const Site& site) {
        const auto isTarget = [&](const Object& object) {
            return object.space == Space::Local && site.text.starts_with(object.name + "[");
        };
        return site.kind == SiteKind::Store && site.operation.empty() &&
               std::ranges::count(site.valueSources, Source(read)) > 0 &&
               std::ranges::any_of(program.objects, isTarget);
    });
    return copy == program.sites.end() ? nullptr : &*copy;
}

} // namespace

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
    const SiteId access = first.witnesses.front().site;
    const Site* copy = localCopyOf(program, access);
    if (copy == nullptr && std::ranges::count(names, names.front()) < std::ssize(names)) {
        return fmt::format("The same work-items overrun {}: test their index against the size once, and let those "
                           "beyond it skip the accesses on {}.",
                           listOnce(names), nameLines(program, sites));
    }
    const std::string remedy =
        copy == nullptr
            ? first.remedy
            : fmt::format("Test the index in {} before the access, by row and column if it has them. Outside, "
                          "load 0, or whatever changes no result: {} still needs a value.",
                          program.sites[access].text, copy->text);
    std::erase_if(sites, [&](SiteId site) { return nameLine(program, site) == nameLine(program, access); });
    return sites.empty() ? remedy : fmt::format("{} The same goes for {}.", remedy, nameLines(program, sites));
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
