#include "core/analysis/check/race/suppliers.h"

#include <algorithm>
#include <map>

namespace lanescope {

std::set<Source> suppliersOf(const ProgramMap& program, std::vector<Source> sources) {
    std::map<ObjectId, std::vector<Source>> assignments;
    for (SiteId site; site < program.sites.endKey(); ++site) {
        if (program.sites[site].kind == SiteKind::Assign) {
            assignments[program.sites[site].variable].emplace_back(site);
        }
    }
    std::set<Source> seen;
    while (!sources.empty()) {
        const Source source = sources.back();
        sources.pop_back();
        if (seen.insert(source).second) {
            const auto* site = std::get_if<SiteId>(&source);
            const std::vector<Source>& further =
                site != nullptr ? program.sites[*site].valueSources : assignments[std::get<ObjectId>(source)];
            sources.insert(sources.end(), further.begin(), further.end());
        }
    }
    return seen;
}

std::optional<LoopId> commonLoopOf(const ProgramMap& program, SiteId one, SiteId other) {
    const std::vector<LoopId>& loops = program.statements[program.sites[one].statement].loops;
    const auto end = std::ranges::mismatch(loops, program.statements[program.sites[other].statement].loops).in1;
    return end == loops.begin() ? std::nullopt : std::optional(end[-1]);
}

std::optional<LoopId> loopAround(const ProgramMap& program, SiteId one, SiteId other) {
    const auto functionOf = [&](SiteId site) { return program.statements[program.sites[site].statement].function; };
    const auto isCall = [&](const Site& site) {
        return site.kind == SiteKind::Enter && site.operation == functionOf(one);
    };
    std::optional<LoopId> loop = commonLoopOf(program, one, other);
    while (!loop && functionOf(one) == functionOf(other) && std::ranges::count_if(program.sites, isCall) == 1) {
        one = other =
            SiteId(static_cast<std::uint32_t>(std::ranges::find_if(program.sites, isCall) - program.sites.begin()));
        loop = commonLoopOf(program, one, other);
    }
    return loop;
}

} // namespace lanescope
