#include "core/engine/remote/reply_validation.h"

#include "core/recording/file/validation.h"

#include <algorithm>

namespace lanescope::remote {
namespace {

void validateChanges(const Plan& plan, const BufferChanges& changes) {
    for (const auto& [buffer, values] : changes.values) {
        requireConsistent(buffer < plan.buffers.endKey(), "a buffer");
        validateValues(plan.buffers[buffer], values);
    }
    for (const auto& [buffer, bits] : changes.writtenBits) {
        requireConsistent(buffer < plan.buffers.endKey(), "a buffer");
        validateWrittenBits(plan.buffers[buffer], bits);
    }
}

void validatePassOutcome(const Plan& plan, PassIndex pass, const PassOutcome& outcome) {
    const NdRange& range = plan.passes[pass].range;
    validateChanges(plan, outcome.changes);
    requireConsistent(outcome.checkedGroups <= range.groupCount() && outcome.subGroupWidth <= largestRecordedGroup,
                      "a pass");
    std::size_t earliest = 0;
    for (const GroupLog& log : outcome.logs) {
        requireConsistent(log.group.value >= earliest && log.group.value < range.groupCount() &&
                              log.subGroupWidth <= largestRecordedGroup,
                          "a log");
        earliest = std::size_t{log.group.value} + 1;
    }
}

void validateFootprints(const Workload& workload, const RunOutcome& outcome) {
    const Plan& plan = workload.plan;
    requireConsistent(outcome.footprints.empty() || outcome.footprints.size() == plan.buffers.size(), "a footprint");
    for (BufferIndex buffer; buffer < outcome.footprints.endKey(); ++buffer) {
        const Footprint& footprint = outcome.footprints[buffer];
        const std::size_t length = footprint.writers.bytes().size() / Footprint::writerBytes;
        requireConsistent(std::max(length, footprint.reads.bytes().size()) <= plan.buffers[buffer].length,
                          "a footprint");
        for (std::size_t index = 0; index < length; ++index) {
            const std::optional<Footprint::Writer> writer = footprint.writerOf(index);
            requireConsistent(!writer || (writer->pass < outcome.passes.endKey() &&
                                          writer->group.value < plan.passes[writer->pass].range.groupCount() &&
                                          writer->site < workload.program.map.sites.endKey()),
                              "a footprint");
        }
    }
}

void validateOutcome(const Workload& workload, const RunOutcome& outcome) {
    const Plan& plan = workload.plan;
    const bool endedEarly = !outcome.passes.empty() && outcome.passes.back().ranAway;
    requireConsistent(endedEarly ? outcome.passes.size() <= plan.passes.size()
                                 : outcome.passes.size() == plan.passes.size(),
                      "the list of passes");
    for (PassIndex pass; pass < outcome.passes.endKey(); ++pass) {
        validatePassOutcome(plan, pass, outcome.passes[pass]);
    }
    for (const auto& [pass, changes] : outcome.transferred) {
        validateChanges(plan, changes);
    }
    for (const Finding& finding : outcome.findings) {
        requireConsistent(finding.pass < outcome.passes.endKey(), "a finding");
        validateFinding(workload.program.map, plan.passes[finding.pass].range, finding);
    }
    for (const StatementId statement : outcome.neverRun) {
        requireConsistent(statement < workload.program.map.statements.endKey(), "a statement");
    }
    validateFootprints(workload, outcome);
}

void validateAnswer(const auto& /*question*/, const auto& /*answerToAnother*/) {
    requireConsistent(false, "its kind");
}

void validateAnswer(const GuardedRun& question, const RunOutcome& outcome) {
    validateOutcome(question.workload, outcome);
}

void validateAnswer(const PlainRun& question, const RunOutcome& outcome) {
    validateOutcome(question.workload, outcome);
}

void validateAnswer(const TimedRun& question, const TimedOutcome& outcome) {
    validateTimings(question.workload.plan, outcome.timings);
    validateChanges(question.workload.plan, {.values = outcome.result});
}

void validateAnswer(const DescribeKernels& /*question*/, const std::vector<KernelSignature>& kernels) {
    for (const KernelSignature& kernel : kernels) {
        // A driver knows neither of these.
        requireConsistent(kernel.location.file == 0 && kernel.sketch.unknowns.empty() && kernel.sketch.uses.empty() &&
                              kernel.dimensions >= 1 && kernel.dimensions <= 3,
                          "a kernel");
        for (const KernelParameter& parameter : kernel.parameters) {
            validateType(parameter.type);
        }
    }
}

void validateAnswer(const ProbeMacros& question, const DeviceMacros& macros) {
    const auto isAnswered = [&](const std::string& name) { return macros.contains(name); };
    const auto wasAsked = [&](const auto& macro) { return std::ranges::count(question.names, macro.first) > 0; };
    requireConsistent(std::ranges::all_of(question.names, isAnswered) && std::ranges::all_of(macros, wasAsked),
                      "a macro");
}

} // namespace

void validateScan(const DeviceScan& scan) {
    requireConsistent(!scan.isPartial, "the list of devices");
    for (std::size_t index = 0; index < scan.devices.size(); ++index) {
        const DeviceInfo& device = scan.devices[index];
        requireConsistent(device.index == index && device.computeUnits > 0 && device.maxGroupSize > 0, "a device");
    }
}

void validateReply(const Request& request, const Reply& reply) {
    std::visit([](const auto& question, const auto& answer) { validateAnswer(question, answer); }, request, reply);
}

} // namespace lanescope::remote
