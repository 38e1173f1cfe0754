#include "core/analysis/cost/requests.h"

#include "core/recording/access.h"

#include <algorithm>
#include <map>

namespace lanescope {
namespace {

/// A word, sector or byte of an object.
using ObjectUnit = std::pair<ObjectId, std::uint64_t>;

void addUnits(std::vector<ObjectUnit>& units, const Event& event, std::uint64_t bytes, std::uint64_t unitBytes) {
    const auto offset = static_cast<std::uint64_t>(event.offset);
    for (std::uint64_t unit = offset / unitBytes; unit * unitBytes < offset + bytes; ++unit) {
        units.emplace_back(event.object, unit);
    }
}

std::size_t keepDistinct(std::vector<ObjectUnit>& units) {
    std::sort(units.begin(), units.end());
    units.erase(std::unique(units.begin(), units.end()), units.end());
    return units.size();
}

std::uint64_t unitsToHold(std::uint64_t amount, std::uint64_t unit) {
    return (amount + unit - 1) / unit;
}

/// Splits events into runs that agree on a key.
template <class Key>
std::vector<Request> runsOf(Request events, Key keyOf) {
    std::vector<Request> runs;
    for (auto first = events.begin(); first != events.end();) {
        const auto end =
            std::find_if(first, events.end(), [&](const Event& event) { return keyOf(event) != keyOf(*first); });
        runs.emplace_back(first, end);
        first = end;
    }
    return runs;
}

void addWaysOfPart(const ProgramMap& program, Request part, const Hardware& hardware,
                   std::vector<std::uint32_t>& ways) {
    const std::uint32_t bytes = program.sites[part.front().site].type.bytes;
    std::vector<ObjectUnit> words;
    for (const Event& event : part) {
        if (spaceReached(program, event) == Space::Local) {
            addUnits(words, event, bytes, Hardware::bankBytes);
        }
    }
    keepDistinct(words);
    std::vector<std::uint32_t> asked(hardware.bankCount);
    for (const ObjectUnit& word : words) {
        ++asked[word.second % hardware.bankCount];
    }

    // A value wider than all the banks needs several turns even alone, which is no conflict.
    const std::uint64_t turnsAlone = unitsToHold(bytes, std::uint64_t{Hardware::bankBytes} * hardware.bankCount);
    for (const Event& event : part) {
        words.clear();
        if (spaceReached(program, event) == Space::Local) {
            addUnits(words, event, bytes, Hardware::bankBytes);
        }
        std::uint64_t most = 0;
        for (const ObjectUnit& word : words) {
            most = std::max(most, unitsToHold(asked[word.second % hardware.bankCount], turnsAlone));
        }
        ways.push_back(static_cast<std::uint32_t>(most));
    }
}

} // namespace

std::vector<Request> requestsOf(const Trace& trace, const Step& step, const Hardware& hardware) {
    return runsOf(trace.eventsOf(step), [&](const Event& event) {
        return std::tuple(event.site, event.group, event.item.value / hardware.warpWidth);
    });
}

std::optional<Space> spaceReached(const ProgramMap& program, const Event& event) {
    if (!isAccess(program.sites[event.site].kind) || event.fault != Fault::None) {
        return {};
    }
    return program.objects[event.object].space;
}

std::vector<std::uint32_t> conflictWaysOf(const ProgramMap& program, Request request, const Hardware& hardware) {
    const std::uint64_t words = unitsToHold(program.sites[request.front().site].type.bytes, Hardware::bankBytes);
    const std::uint64_t lanesAtOnce =
        std::max<std::uint64_t>(1, hardware.bankCount / std::max<std::uint64_t>(1, words));
    const auto partOf = [&](const Event& event) { return event.item.value % hardware.warpWidth / lanesAtOnce; };
    std::vector<std::uint32_t> ways;
    for (const Request part : runsOf(request, partOf)) {
        addWaysOfPart(program, part, hardware, ways);
    }
    return ways;
}

Traffic trafficOf(const ProgramMap& program, Request request) {
    const std::uint32_t bytes = program.sites[request.front().site].type.bytes;
    std::vector<ObjectUnit> sectors;
    std::vector<ObjectUnit> distinctBytes;
    for (const Event& event : request) {
        const std::optional<Space> space = spaceReached(program, event);
        if (space == Space::Global || space == Space::Constant) {
            addUnits(sectors, event, bytes, Hardware::sectorBytes);
            addUnits(distinctBytes, event, bytes, 1);
        }
    }
    const std::uint64_t askedBytes = distinctBytes.size();
    return {askedBytes, keepDistinct(sectors), unitsToHold(keepDistinct(distinctBytes), Hardware::sectorBytes)};
}

std::vector<std::uint32_t> contentionOf(const ProgramMap& program, const Trace& trace, const Step& step) {
    const auto isAtomic = [&](const Event& event) {
        return program.sites[event.site].kind == SiteKind::Atomic && event.fault == Fault::None;
    };
    const auto cellOf = [&](const Event& event) {
        const Space space = program.objects[event.object].space;
        return ObjectUnit(event.object,
                          trace.cellKey(space, trace.slotOf(event.group).value_or(0), event.item, event.offset));
    };
    std::map<ObjectUnit, std::uint32_t> meetings;
    for (const Event& event : trace.eventsOf(step)) {
        if (isAtomic(event)) {
            ++meetings[cellOf(event)];
        }
    }
    std::vector<std::uint32_t> contention;
    for (const Event& event : trace.eventsOf(step)) {
        contention.push_back(isAtomic(event) ? meetings[cellOf(event)] : 0);
    }
    return contention;
}

} // namespace lanescope
