#pragma once

#include "core/program/plan.h"
#include "core/recording/finding.h"

namespace lanescope {

/// Where the program's author would look for a site: supplied code is shown at the statement that calls it.
SourceLocation locationOf(const ProgramMap& program, SiteId site);

/// "line 12", or "line 12 of scan.cl" if the program has several files.
std::string nameLine(const ProgramMap& program, SourceLocation location);
std::string nameLine(const ProgramMap& program, SiteId site);
/// "line 3, line 4 and line 9".
std::string nameLines(const ProgramMap& program, std::vector<SiteId> sites);

/// "a", "a and b", "a, b and c", each only once.
std::string listOnce(const std::vector<std::string>& phrases);

/// "work-group 2", "work-group (1, 0)".
std::string nameGroup(const NdRange& range, GroupIndex group);

/// "work-item 3", "work-item (3, 1)", and with "of work-group 2" if `withGroup` and there are several.
std::string nameItem(const NdRange& range, const Witness& witness, bool withGroup = true);

/// "reads", "writes", "applies atomic_inc to".
std::string nameAction(const Site& site);

/// Adds a location unless its line is there already, and keeps the lines in order.
void addLocation(Finding& finding, SourceLocation location);

} // namespace lanescope
