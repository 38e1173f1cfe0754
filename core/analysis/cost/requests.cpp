#include "core/analysis/cost/requests.h"

#include "core/recording/access.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace lanescope {
namespace {

/// A word, sector or byte of an object.
using ObjectUnit = std::pair<ObjectId, std::uint64_t>;

/// The part of each lane's value that one instruction moves.
struct Instruction {
    std::uint32_t offset = 0;
    std::uint32_t bytes = 0;
};

std::vector<Instruction> instructionsOf(const ProgramMap& program, Request request) {
    const Site& site = program.sites[request.front().site];
    const std::uint32_t width = std::gcd(std::gcd(site.alignment, site.type.bytes), Hardware::instructionBytes);
    std::vector<Instruction> instructions;
    for (std::uint32_t offset = 0; offset < site.type.bytes; offset += width) {
        instructions.push_back({offset, width});
    }
    return instructions;
}

void addUnits(std::vector<ObjectUnit>& units, const Event& event, Instruction instruction, std::uint64_t unitBytes) {
    const auto offset = static_cast<std::uint64_t>(event.offset) + instruction.offset;
    for (std::uint64_t unit = offset / unitBytes; unit * unitBytes < offset + instruction.bytes; ++unit) {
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

void addWaysOfPart(const ProgramMap& program, Request part, Instruction instruction, const Hardware& hardware,
                   std::vector<std::uint32_t>& ways) {
    std::vector<ObjectUnit> words;
    for (const Event& event : part) {
        if (spaceReached(program, event) == Space::Local) {
            addUnits(words, event, instruction, Hardware::bankBytes);
        }
    }
    keepDistinct(words);
    std::vector<std::uint32_t> asked(hardware.bankCount);
    for (const ObjectUnit& word : words) {
        ++asked[word.second % hardware.bankCount];
    }

    // A value wider than all the banks needs several turns even alone, which is no conflict.
    const std::uint64_t turnsAlone =
        unitsToHold(instruction.bytes, std::uint64_t{Hardware::bankBytes} * hardware.bankCount);
    for (const Event& event : part) {
        words.clear();
        if (spaceReached(program, event) == Space::Local) {
            addUnits(words, event, instruction, Hardware::bankBytes);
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

std::vector<std::vector<std::uint32_t>> waysByInstruction(const ProgramMap& program, Request request,
                                                          const Hardware& hardware) {
    std::vector<std::vector<std::uint32_t>> ways;
    for (const Instruction instruction : instructionsOf(program, request)) {
        const std::uint64_t lanesAtOnce =
            std::max<std::uint64_t>(1, hardware.bankCount / unitsToHold(instruction.bytes, Hardware::bankBytes));
        const auto partOf = [&](const Event& event) { return event.item.value % hardware.warpWidth / lanesAtOnce; };
        ways.emplace_back();
        for (const Request part : runsOf(request, partOf)) {
            addWaysOfPart(program, part, instruction, hardware, ways.back());
        }
    }
    return ways;
}

std::vector<std::uint32_t> conflictWaysOf(const ProgramMap& program, Request request, const Hardware& hardware) {
    std::vector<std::uint32_t> most(request.size());
    for (const std::vector<std::uint32_t>& ways : waysByInstruction(program, request, hardware)) {
        std::ranges::transform(most, ways, most.begin(), std::ranges::max);
    }
    return most;
}

Traffic trafficOf(const ProgramMap& program, Request request) {
    Traffic traffic;
    for (const Instruction instruction : instructionsOf(program, request)) {
        std::vector<ObjectUnit> sectors;
        std::vector<ObjectUnit> bytes;
        for (const Event& event : request) {
            const std::optional<Space> space = spaceReached(program, event);
            if (space == Space::Global || space == Space::Constant) {
                addUnits(sectors, event, instruction, Hardware::sectorBytes);
                addUnits(bytes, event, instruction, 1);
            }
        }
        traffic.bytes += bytes.size();
        traffic.sectors += keepDistinct(sectors);
        traffic.idealSectors += unitsToHold(keepDistinct(bytes), Hardware::sectorBytes);
    }
    return traffic;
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
