#include "core/analysis/cause/untouched.h"

#include "core/analysis/phrases.h"
#include "core/recording/access.h"
#include "core/recording/binding.h"
#include "core/recording/shape/shapes.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope {
namespace {

using Indices = std::vector<std::uint64_t>;

/// The numbers in an element of the type that a kernel sees a buffer as. Nothing if no kernel has a pointer to it, or
/// the host or an image reaches it, which leaves no footprint.
std::optional<std::size_t> numbersPerElement(const Recording& recording, BufferIndex buffer) {
    const Plan& plan = recording.plan;
    std::optional<std::size_t> numbers;
    for (PassIndex pass; pass <= plan.passes.endKey(); ++pass) {
        if (std::ranges::any_of(plan.transfersBefore(pass), [&](const Transfer& transfer) {
                return transfer.source == buffer || transfer.target == buffer;
            })) {
            return std::nullopt;
        }
    }
    for (const Pass& pass : plan.passes) {
        const auto kernel = std::ranges::find(recording.program->kernels, pass.kernel, &KernelSignature::name);
        for (std::size_t position = 0; position < pass.arguments.size(); ++position) {
            const auto* image = std::get_if<ImageArgument>(&pass.arguments[position]);
            const auto* given = std::get_if<BufferIndex>(&pass.arguments[position]);
            if (image != nullptr && image->buffer == buffer) {
                return std::nullopt;
            }
            if (given != nullptr && *given == buffer) {
                numbers = std::max<std::size_t>(
                    kernel->parameters[position].type.bytes / sizeOf(plan.buffers[buffer].type), 1);
            }
        }
    }
    return numbers;
}

/// A struct or vector counts as touched if any part of it is.
Indices untouchedIn(std::size_t first, std::size_t end, std::size_t stride,
                    const std::function<bool(std::size_t)>& isTouched) {
    Indices untouched;
    for (std::size_t start = first; start + stride <= end; start += stride) {
        bool isAnyTouched = false;
        for (std::size_t index = start; index < start + stride && !isAnyTouched; ++index) {
            isAnyTouched = isTouched(index);
        }
        for (std::size_t index = start; index < start + stride && !isAnyTouched; ++index) {
            untouched.push_back(index);
        }
    }
    return untouched;
}

bool isResultOf(const Plan& plan, BufferIndex buffer) {
    return plan.result && plan.result->buffer == buffer;
}

Indices unreadIn(const Recording& recording, BufferIndex index) {
    const Buffer& buffer = recording.plan.buffers[index];
    const Footprint& footprint = recording.footprints[index];
    const bool isInput = buffer.isInput || (footprint.writers.empty() && !isResultOf(recording.plan, index));
    const auto stride = buffer.initial && isInput ? numbersPerElement(recording, index) : std::nullopt;
    if (!stride || (footprint.reads.empty() && !footprint.writers.empty())) {
        return {};
    }
    return untouchedIn(0, buffer.length, *stride,
                       [&](std::size_t at) { return footprint.wasRead(at) || footprint.writerOf(at); });
}

/// A result that is also read, as a histogram or a sort in place is, need not be written throughout, unless its first
/// wrong value is one that nothing wrote.
Indices unwrittenIn(const Recording& recording, BufferIndex index) {
    const Footprint& footprint = recording.footprints[index];
    if (!isResultOf(recording.plan, index) || recording.plan.buffers[index].isInput) {
        return {};
    }
    const std::size_t first = recording.plan.result.value().first;
    const std::optional<Verdict>& verdict = recording.verdict;
    const bool lacksWrite =
        verdict && !verdict->buffer && verdict->firstWrong && !footprint.writerOf(first + *verdict->firstWrong);
    const bool isOutput = footprint.reads.empty() || !recording.plan.buffers[index].initial || lacksWrite;
    const auto stride = isOutput ? numbersPerElement(recording, index) : std::nullopt;
    if (!stride) {
        return {};
    }
    return untouchedIn(first, first + recording.result.size(), *stride,
                       [&](std::size_t at) { return footprint.writerOf(at).has_value(); });
}

/// The accesses that name a buffer, and then the loops around them. One through another pointer is missed.
std::vector<SourceLocation> placesNaming(const Recording& recording, BufferIndex buffer,
                                         bool (*accesses)(const Site&)) {
    const ProgramMap& program = *recording.program;
    std::set<std::pair<std::string, std::string>> names;
    for (const Pass& pass : recording.plan.passes) {
        if (const auto object = objectOf(bindObjects(program, pass, recording.plan.buffers), buffer)) {
            names.emplace(pass.kernel, program.objects[*object].name + "[");
        }
    }
    Finding lines;
    Finding loops;
    for (SiteId id; id < program.sites.endKey(); ++id) {
        const Site& site = program.sites[id];
        const Statement& statement = program.statements[site.statement];
        if (accesses(site) && names.contains({statement.function, site.text.substr(0, site.text.find('[') + 1)})) {
            addLocation(lines, locationOf(program, id));
            for (const LoopId loop : statement.loops) {
                addLocation(loops, program.loops[loop].location);
            }
        }
    }
    for (const SourceLocation loop : loops.locations) {
        if (std::ranges::count(lines.locations, loop.line, &SourceLocation::line) == 0) {
            lines.locations.push_back(loop);
        }
    }
    return lines.locations;
}

Clue untouchedClue(Clue::Kind kind, const Recording& recording, BufferIndex index, const Indices& cells) {
    const Buffer& buffer = recording.plan.buffers[index];
    const bool isRead = kind == Clue::Kind::NeverRead;
    const char* verb = isRead ? "read" : "written";
    const std::string listed = buffer.name + listSubscripts(shapeOf(recording, index), cells);
    return {.kind = kind,
            .text = cells.size() == buffer.length ? fmt::format("{} is never {}.", buffer.name, verb)
                    : cells.size() == 1           ? fmt::format("{} is never {}.", listed, verb)
                                        : fmt::format("{} of the {} values of {} are never {}: {}.", cells.size(),
                                                      buffer.length, buffer.name, verb, listed),
            .locations = placesNaming(recording, index, isRead ? readsMemory : writesMemory)};
}

} // namespace

std::vector<Clue> findUntouched(const Recording& recording, const std::function<bool(const Buffer&)>& isGuessed) {
    std::vector<Clue> clues;
    for (BufferIndex index; index < recording.footprints.endKey(); ++index) {
        const Buffer& buffer = recording.plan.buffers[index];
        for (const auto& [kind, cells] : {std::pair(Clue::Kind::NeverRead, unreadIn(recording, index)),
                                          std::pair(Clue::Kind::NeverWritten, unwrittenIn(recording, index))}) {
            const bool isHeldToLength = kind == Clue::Kind::NeverWritten && recording.verdict &&
                                        !recording.verdict->verified &&
                                        recording.verdict->expected.size() == recording.result.size();
            const bool isSpareEnd =
                !cells.empty() && cells.front() + cells.size() == buffer.length && isGuessed(buffer) && !isHeldToLength;
            if (!cells.empty() && !isSpareEnd) {
                clues.push_back(untouchedClue(kind, recording, index, cells));
            }
        }
    }
    return clues;
}

bool leavesInputsUnread(const Recording& recording) {
    for (BufferIndex index; index < recording.footprints.endKey(); ++index) {
        if (!recording.footprints[index].reads.empty() && !unreadIn(recording, index).empty()) {
            return true;
        }
    }
    return false;
}

std::set<SiteId> sitesWriting(const Recording& recording, BufferIndex buffer) {
    std::set<SiteId> sites;
    for (std::size_t index = 0; !recording.footprints.empty() && index < recording.plan.buffers[buffer].length;
         ++index) {
        const auto writer = recording.footprints[buffer].writerOf(index);
        if (writer && writer->site < recording.program->sites.endKey()) {
            sites.insert(writer->site);
        }
    }
    return sites;
}

} // namespace lanescope
