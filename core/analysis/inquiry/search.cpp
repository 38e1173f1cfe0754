#include "core/analysis/inquiry/search.h"

#include "core/analysis/inquiry/inquiry.h"
#include "core/recording/access.h"

#include <algorithm>
#include <cmath>

namespace lanescope {
namespace {

bool anyLaneIsNan(ScalarType type, std::size_t lanes, std::span<const std::byte> bytes) {
    for (std::size_t lane = 0; isFloating(type) && lane < std::min(lanes, bytes.size() / sizeOf(type)); ++lane) {
        if (std::isnan(Scalar::fromBytes(type, bytes.data() + lane * sizeOf(type)).toDouble())) {
            return true;
        }
    }
    return false;
}

bool holdsNan(const ValueType& type, std::span<const std::byte> bytes) {
    if (type.shape == ValueType::Shape::Number) {
        return anyLaneIsNan(type.scalar, type.lanes, bytes);
    }
    return std::ranges::any_of(type.fields, [bytes](const Field& field) {
        return anyLaneIsNan(field.scalar, field.count,
                            bytes.subspan(std::min<std::size_t>(field.offset, bytes.size())));
    });
}

std::optional<NanSighting> firstTracedNan(const Recording& recording, PassIndex pass) {
    const Trace& trace = *recording.passes[pass].trace;
    for (EventIndex index; index < trace.events.endKey(); ++index) {
        const Event& event = trace.events[index];
        const Site& site = recording.program->sites[event.site];
        if ((isAccess(site.kind) || site.kind == SiteKind::Assign) && event.fault == Fault::None &&
            holdsNan(site.type, trace.writtenBy(event, site))) {
            return NanSighting{{pass, event.step}, seenBy(recording, {pass, index})};
        }
    }
    return std::nullopt;
}

std::optional<std::size_t> firstNanIn(const BufferState& state) {
    for (std::size_t index = 0; isFloating(state.values.type()) && index < state.values.size(); ++index) {
        if (std::isnan(state.values[index].toDouble()) && state.isWritten(index)) {
            return index;
        }
    }
    return std::nullopt;
}

std::optional<NanSighting> firstStoredNan(const Recording& recording, PassIndex pass) {
    const PassRecord& record = recording.passes[pass];
    // What an untraced group found in a buffer comes before what it made of it.
    for (const bool after : {false, true}) {
        for (BufferIndex buffer; buffer < record.after.endKey() && (after || pass.value == 0); ++buffer) {
            if (after && record.before[buffer].values.bytes().data() == record.after[buffer].values.bytes().data()) {
                continue;
            }
            if (const auto index = firstNanIn((after ? record.after : record.before)[buffer])) {
                return NanSighting{{pass}, BufferCell{buffer, *index, PassIndex(pass.value + (after ? 1 : 0))}};
            }
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Position> runToLine(const Recording& recording, Position from, Direction direction,
                                  const std::string& fileName, std::uint32_t line) {
    const ProgramMap& program = *recording.program;
    std::optional<Position> before;
    std::optional<Position> after;
    bool isHere = false;
    for (PassIndex pass; pass < recording.passes.endKey() && !after; ++pass) {
        const auto& steps = recording.passes[pass].trace->steps;
        for (StepIndex step; step < steps.endKey() && !after; ++step) {
            const Statement& statement = program.statements[steps[step].statement];
            const std::uint32_t first = statement.location.line;
            if (line < first || line > std::max(first, statement.lastLine) ||
                program.files[statement.location.file].name != fileName) {
                continue;
            }
            if (const Position position{pass, step}; position == from) {
                isHere = true;
            } else {
                (position < from ? before : after) = position;
            }
        }
    }
    if (const std::optional<Position> wanted = direction == Direction::Forward ? after : before) {
        return wanted;
    }
    return isHere ? from : before ? before : after;
}

std::optional<EventPlace> nearestEvent(const Recording& recording, std::span<const EventPlace> events, Position from,
                                       Direction direction) {
    const bool forward = direction == Direction::Forward;
    const auto next = std::partition_point(events.begin(), events.end(), [&](EventPlace place) {
        return forward ? positionOf(recording, place) <= from : positionOf(recording, place) < from;
    });
    if (next == (forward ? events.end() : events.begin())) {
        return std::nullopt;
    }
    return forward ? *next : next[-1];
}

std::optional<NanSighting> findFirstNan(const Recording& recording) {
    for (PassIndex pass; pass < recording.passes.endKey(); ++pass) {
        if (auto sighting = firstTracedNan(recording, pass)) {
            return sighting;
        }
        if (auto sighting = firstStoredNan(recording, pass)) {
            return sighting;
        }
    }
    return std::nullopt;
}

} // namespace lanescope
