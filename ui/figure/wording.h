#pragma once

#include "core/program/plan.h"
#include "core/program/program_map.h"

#include <QString>

namespace lanescope::diagram {

/// With thousands separators, whatever the locale.
QString countText(std::size_t count);

/// "3", or "(1, 2)" in a launch of several dimensions.
QString idText(std::size_t linear, const Extent& counts, std::uint32_t dimensions);

/// "global", "local"
QString spaceName(Space space, const ProgramMap& program);

/// Parts a text at a space near its middle, outside brackets if it can.
QString inTwoLines(QString text);

/// "Pass 2 · reduce · 2 → 1"
QString passTitle(const Plan& plan, PassIndex pass);

} // namespace lanescope::diagram
