#pragma once

#include "core/analysis/inquiry/subject.h"

namespace lanescope {

/// The nearest step on one side of a position that runs a line or, if that side has none, the nearest on the other.
std::optional<Position> runToLine(const Recording& recording, Position from, Direction direction,
                                  const std::string& fileName, std::uint32_t line);

/// The nearest of some events, which are in order, whose step lies on one side of a position.
std::optional<EventPlace> nearestEvent(const Recording& recording, std::span<const EventPlace> events, Position from,
                                       Direction direction);

struct NanSighting {
    Position position;
    Subject subject;
};

/// The first NaN that a traced work-item reads or writes or, where a pass has none, that a buffer holds after it.
std::optional<NanSighting> findFirstNan(const Recording& recording);

} // namespace lanescope
