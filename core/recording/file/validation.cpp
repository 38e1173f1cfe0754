#include "core/recording/file/validation.h"

#include "core/recording/file/compression.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace lanescope {
namespace {

constexpr std::uint64_t largestRecordedValue = 1U << 24U;
constexpr std::uint64_t largestIndex = std::numeric_limits<std::uint32_t>::max();

void validateLocation(const ProgramMap& program, SourceLocation location) {
    requireConsistent(location.file < program.files.size(), "a source location");
}

/// A site that needs no variable, and a finding that concerns no object, leave the id at zero.
bool isObjectOrUnset(const ProgramMap& program, ObjectId object) {
    return object == ObjectId() || object < program.objects.endKey();
}

void validateSite(const ProgramMap& program, const Site& site) {
    validateLocation(program, site.location);
    validateType(site.type);
    const bool needsVariable = site.kind == SiteKind::Assign || site.kind == SiteKind::Read;
    requireConsistent(
        site.statement < program.statements.endKey() && (!site.loop || *site.loop < program.loops.endKey()) &&
            (needsVariable ? site.variable < program.objects.endKey() : isObjectOrUnset(program, site.variable)),
        "a site");
    for (const auto* sources : {&site.valueSources, &site.addressSources}) {
        for (const auto& source : *sources) {
            const auto* other = std::get_if<SiteId>(&source);
            requireConsistent(other != nullptr ? *other < program.sites.endKey()
                                               : std::get<ObjectId>(source) < program.objects.endKey(),
                              "a site's source");
        }
    }
}

void validateProgram(const ProgramMap& program) {
    requireConsistent(program.memoryObjects <= program.objects.size(), "the list of objects");
    for (const auto& kernel : program.kernels) {
        validateLocation(program, kernel.location);
        for (const auto& parameter : kernel.parameters) {
            validateType(parameter.type);
        }
    }
    for (const auto& object : program.objects) {
        validateLocation(program, object.location);
        validateType(object.element);
        requireConsistent(object.bytes <= largestIndex, "an object");
    }
    for (const auto& loop : program.loops) {
        validateLocation(program, loop.location);
        requireConsistent(std::ranges::all_of(loop.variables, [&](auto id) { return id < program.objects.endKey(); }),
                          "a loop");
    }
    for (const auto& statement : program.statements) {
        validateLocation(program, statement.location);
        requireConsistent(std::ranges::all_of(statement.loops, [&](auto id) { return id < program.loops.endKey(); }),
                          "a statement");
    }
    for (const auto& site : program.sites) {
        validateSite(program, site);
    }
}

void validateRange(const NdRange& range) {
    requireConsistent(range.dimensions >= 1 && range.dimensions <= 3, "a launch");
    std::uint64_t items = 1;
    std::uint64_t groups = 1;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto local = range.local.at(axis);
        const auto global = range.global.at(axis);
        requireConsistent(local > 0 && local <= largestRecordedGroup / items && global > 0 && global % local == 0 &&
                              global / local <= largestIndex / groups,
                          "a launch");
        items *= local;
        groups *= global / local;
    }
}

void validateArgument(const Plan& plan, const PassArgument& argument) {
    if (const auto* buffer = std::get_if<BufferIndex>(&argument)) {
        requireConsistent(*buffer < plan.buffers.endKey(), "an argument");
    } else if (const auto* local = std::get_if<LocalArgument>(&argument)) {
        requireConsistent(local->bytes <= largestIndex, "an argument");
    } else if (const auto* image = std::get_if<ImageArgument>(&argument)) {
        requireConsistent(image->buffer < plan.buffers.endKey() && channelTypeOf(image->format) != nullptr &&
                              image->width <= plan.buffers[image->buffer].length / image->format.channels() /
                                                  std::max<std::size_t>(image->height, 1),
                          "an image");
    }
}

void validateTransfer(const Plan& plan, const Transfer& transfer) {
    const BufferIndex from = transfer.source.value_or(transfer.target);
    requireConsistent(transfer.target < plan.buffers.endKey() && from < plan.buffers.endKey(), "a transfer");
    const Buffer& target = plan.buffers[transfer.target];
    const Buffer& source = plan.buffers[from];
    const Array& values = transfer.values;
    const bool hasSource = transfer.source ? transfer.sourceFirst <= source.length &&
                                                 transfer.length * sizeOf(target.type) <=
                                                     (source.length - transfer.sourceFirst) * sizeOf(source.type)
                                           : (values.size() == 1 || values.size() == transfer.length) &&
                                                 (values.empty() || values.type() == target.type);
    requireConsistent(liesWithin(transfer.first, transfer.length, target.length) && hasSource, "a transfer");
}

void validatePlan(const Plan& plan) {
    const auto isBuffer = [&](BufferIndex buffer) { return buffer < plan.buffers.endKey(); };
    for (const auto& buffer : plan.buffers) {
        requireConsistent(buffer.length <= maxElements && buffer.binaryDigits <= 64, "a buffer");
        if (buffer.initial) {
            validateValues(buffer, *buffer.initial);
        }
    }
    for (const auto& pass : plan.passes) {
        validateRange(pass.range);
        for (const auto& argument : pass.arguments) {
            validateArgument(plan, argument);
        }
    }
    for (PassIndex pass; pass <= plan.passes.endKey(); ++pass) {
        for (const auto& transfer : plan.transfersBefore(pass)) {
            validateTransfer(plan, transfer);
        }
    }
    if (const auto& result = plan.result) {
        requireConsistent(isBuffer(result->buffer) &&
                              liesWithin(result->first, result->length, plan.buffers[result->buffer].length) &&
                              (!result->lengthFrom ||
                               (isBuffer(*result->lengthFrom) && plan.buffers[*result->lengthFrom].length > 0)),
                          "the result's place");
    }
    requireConsistent(plan.staging.warpWidth <= 64 && plan.staging.bankCount <= 64, "the view");
    requireConsistent(!plan.aggregation || isBuffer(plan.aggregation->input), "the reference");
}

void validateStates(const Plan& plan, const BufferStates& states) {
    requireConsistent(states.size() == plan.buffers.size(), "the list of buffers");
    for (BufferIndex index; index < states.endKey(); ++index) {
        validateValues(plan.buffers[index], states[index].values);
        validateWrittenBits(plan.buffers[index], states[index].writtenBits);
    }
}

void validateRecordedFinding(const Recording& recording, const Finding& finding) {
    requireConsistent(finding.pass < recording.passes.endKey(), "a finding");
    validateFinding(*recording.program, recording.plan.passes[finding.pass].range, finding);
}

} // namespace

void requireConsistent(bool condition, const char* what) {
    if (!condition) {
        throw FileFault(std::string("is damaged: ") + what + " does not fit the rest");
    }
}

void validateType(const ValueType& type) {
    requireConsistent(type.bytes <= largestRecordedValue && type.lanes <= largestRecordedValue, "a type");
    requireConsistent(type.shape != ValueType::Shape::Number || type.lanes * sizeOf(type.scalar) <= type.bytes,
                      "a type");
    for (const auto& field : type.fields) {
        requireConsistent(liesWithin(field.offset, field.count * sizeOf(field.scalar), type.bytes), "a struct");
    }
}

void validateValues(const Buffer& buffer, const Array& values) {
    requireConsistent(values.size() == buffer.length && (values.type() == buffer.type || values.empty()), "a buffer");
}

void validateWrittenBits(const Buffer& buffer, const std::optional<Array>& bits) {
    requireConsistent(!bits || bits->bytes().size() * 8 >= buffer.length, "a buffer");
}

void validateFinding(const ProgramMap& program, const NdRange& range, const Finding& finding) {
    for (const auto location : finding.locations) {
        validateLocation(program, location);
    }
    for (const auto& witness : finding.witnesses) {
        requireConsistent(witness.group.value < range.groupCount() && witness.item.value < range.groupSize() &&
                              witness.site < program.sites.endKey() && isObjectOrUnset(program, witness.object),
                          "a finding");
    }
}

void validateTimings(const Plan& plan, const Timings& timings) {
    const auto isTime = [](const Duration& time) {
        return time.low >= 0 && time.median >= 0 && time.high >= 0 && std::isfinite(time.low + time.median + time.high);
    };
    requireConsistent(timings.passes.size() == plan.passes.size() && std::ranges::all_of(timings.passes, isTime) &&
                          isTime(timings.upload) && isTime(timings.readBack) && isTime(timings.wall),
                      "a timing");
}

void validateLaunches(const Recording& recording) {
    validateProgram(*recording.program);
    validatePlan(recording.plan);
}

void validatePass(const Recording& recording, PassIndex pass) {
    const auto& plan = recording.plan;
    requireConsistent(pass < plan.passes.endKey(), "the list of passes");
    validateStates(plan, recording.passes[pass].before);
    validateStates(plan, recording.passes[pass].after);
    requireConsistent(recording.passes[pass].checkedGroups <= plan.passes[pass].range.groupCount(), "a pass");
    validateTrace(recording, pass);
}

void validateOutcome(const SavedRecording& saved) {
    const auto& recording = *saved.recording;
    const auto& plan = recording.plan;
    validateStates(plan, recording.finalBuffers);
    requireConsistent(recording.result.size() <=
                          (plan.result ? plan.buffers[plan.result->buffer].length - plan.result->first : 0),
                      "the result");
    if (const auto& verdict = recording.verdict) {
        // A result of the wrong length is first wrong just past the shorter of the two.
        requireConsistent(!verdict->buffer || *verdict->buffer < plan.buffers.endKey(), "the verdict");
        const std::size_t judged = verdict->buffer ? plan.buffers[*verdict->buffer].length : recording.result.size();
        requireConsistent(verdict->firstWrong.value_or(0) <= std::min(judged, verdict->expected.size()), "the verdict");
    }
    requireConsistent(recording.footprints.empty() || recording.footprints.size() == plan.buffers.size(),
                      "a footprint");
    requireConsistent(std::ranges::is_sorted(recording.neverRun), "the statements that never ran");
    for (const Clue& clue : recording.clues) {
        validateRecordedFinding(recording,
                                {.locations = clue.locations,
                                 .pass = clue.pass,
                                 .witnesses = clue.witness ? std::vector{*clue.witness} : std::vector<Witness>()});
    }
    for (const auto& finding : recording.findings) {
        validateRecordedFinding(recording, finding);
    }
    if (saved.timings) {
        validateTimings(plan, *saved.timings);
    }
}

} // namespace lanescope
