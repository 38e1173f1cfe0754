#include "core/analysis/phrases.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope {
namespace {

std::string nameCoordinates(std::size_t position, Extent extent, std::uint32_t dimensions) {
    const std::array coordinates{position % extent[0], position / extent[0] % extent[1],
                                 position / extent[0] / extent[1]};
    if (dimensions == 1) {
        return fmt::to_string(position);
    }
    return fmt::format("({})", fmt::join(coordinates.begin(), coordinates.begin() + dimensions, ", "));
}

} // namespace

SourceLocation locationOf(const ProgramMap& program, SiteId site) {
    const Site& found = program.sites[site];
    const bool supplied = found.location.file < program.files.size() && program.files[found.location.file].supplied;
    return supplied ? program.statements[found.statement].location : found.location;
}

std::string nameLine(const ProgramMap& program, SourceLocation location) {
    const auto files = std::count_if(program.files.begin(), program.files.end(),
                                     [](const SourceFile& file) { return !file.supplied; });
    if (location.file >= program.files.size() || (files <= 1 && !program.files[location.file].supplied)) {
        return fmt::format("line {}", location.line);
    }
    return fmt::format("line {} of {}", location.line, program.files[location.file].name);
}

std::string nameLine(const ProgramMap& program, SiteId site) {
    return nameLine(program, locationOf(program, site));
}

std::string nameLines(const ProgramMap& program, std::vector<SiteId> sites) {
    std::ranges::sort(sites);
    std::vector<std::string> lines;
    std::ranges::transform(sites, std::back_inserter(lines), [&](SiteId site) { return nameLine(program, site); });
    return listOnce(lines);
}

std::string listOnce(const std::vector<std::string>& phrases) {
    std::vector<std::string> distinct;
    std::ranges::copy_if(phrases, std::back_inserter(distinct),
                         [&](const std::string& phrase) { return std::ranges::count(distinct, phrase) == 0; });
    if (distinct.size() < 2) {
        return fmt::to_string(fmt::join(distinct, ""));
    }
    return fmt::format("{} and {}", fmt::join(distinct.begin(), distinct.end() - 1, ", "), distinct.back());
}

std::string nameGroup(const NdRange& range, GroupIndex group) {
    return "work-group " + nameCoordinates(group.value, range.groupCounts(), range.dimensions);
}

std::string nameItem(const NdRange& range, const Witness& witness, bool withGroup) {
    const std::string item = "work-item " + nameCoordinates(witness.item.value, range.local, range.dimensions);
    return withGroup && range.groupCount() > 1 ? item + " of " + nameGroup(range, witness.group) : item;
}

std::string nameAction(const Site& site) {
    if (site.kind == SiteKind::Atomic) {
        return fmt::format("applies {} to", site.operation);
    }
    return site.kind == SiteKind::Load ? "reads" : "writes";
}

void addLocation(Finding& finding, SourceLocation location) {
    auto& locations = finding.locations;
    if (std::none_of(locations.begin(), locations.end(), [&](const SourceLocation& known) {
            return known.file == location.file && known.line == location.line;
        })) {
        locations.insert(std::upper_bound(locations.begin(), locations.end(), location), location);
    }
}

} // namespace lanescope
