#include "core/experiment/reference/kernel_reference.h"

#include "core/experiment/plan/planner.h"
#include "core/experiment/reference/arrival/kernel_arrival.h"
#include "core/experiment/reference/arrival/stand_ins.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope::spec {
namespace {

/// The reference kernel runs alone, on the buffers as they were before the first pass.
Plan referencePlan(const Context& context, const ReferenceOptions& options, const Plan& plan) {
    auto step = context.definition.reference.value().launch;
    if (step.items.empty() && step.groups.empty()) {
        step.items = {"1"};
    }
    if (step.groupSize.empty()) {
        step.groupSize = {"1"};
    }
    PlanDraft draft(UINT64_MAX);
    Planner planner(context, draft);
    Names names{.values = plan.words};
    for (const auto& buffer : plan.buffers) {
        planner.add({buffer, nullptr}, names);
    }
    planner.run({step}, names);
    const auto result = options.has("result") ? planner.place({options.text("result", "")}, names) : plan.result;
    Plan serial = std::move(draft).finish();
    serial.title = plan.title;
    serial.source = plan.source;
    serial.source.kernels = {serial.passes.front().kernel};
    serial.result = result;
    return serial;
}

bool leavesAlone(const Plan& serial, const Array& result) {
    const ResultPlace& place = serial.result.value();
    const Buffer& buffer = serial.buffers[place.buffer];
    return !result.empty() && result == (buffer.initial ? buffer.initial->slice(place.first, result.size())
                                                        : Array::filled({buffer.type}, result.size()));
}

/// A reference may rightly leave its result as it was, by writing the same values or by counting nothing. It then
/// changes another starting value, on one of several inputs.
bool everWrites(const Plan& serial, const DeviceRuns& runs) {
    const BufferIndex result = serial.result.value().buffer;
    const std::array<std::function<Array(const Array&)>, 4> changes{
        std::identity(),
        [](const Array& values) {
            return changed(values, [](std::size_t position, double) { return position % 128; });
        },
        [](const Array& values) { return Array::filled(Scalar::highest(values.type()), values.size()); },
        [](const Array& values) { return Array::filled(Scalar::lowest(values.type()), values.size()); }};
    return std::ranges::any_of(changes, [&](const auto& change) {
        Plan other = serial;
        for (const BufferIndex index : buffersOf(serial.passes.front())) {
            Buffer& buffer = other.buffers[index];
            if (index == result) {
                buffer.initial = Array::filled(Scalar::fromInteger(buffer.type, 93), buffer.length);
            } else if (buffer.initial) {
                buffer.initial = change(*buffer.initial);
            }
        }
        const auto again = runs.referenceAgain(other);
        return again && !leavesAlone(other, *again);
    });
}

Verdict withoutReference(const Buffer& compared, std::string_view fault, const Array& result) {
    return {.headline = "The reference makes no result",
            .remarks = {fmt::format(
                "The result is in {}, which the reference kernel {}. Name the right buffer with \"result\".",
                compared.name, fault)},
            .expected = result.slice(0, 0)};
}

} // namespace

double guessedTolerance(std::size_t inputs, const Array& result) {
    const auto roundings = std::max<std::size_t>(inputs / std::max<std::size_t>(result.size(), 1), 4);
    return 2 * static_cast<double>(roundings) * roundoff(result.type());
}

Verdict judgeByKernel(const Context& context, const ReferenceOptions& options, const Plan& plan, const Array& result,
                      const DeviceRuns& runs) {
    KernelReference reference{.plan = referencePlan(context, options, plan),
                              .comparison = {.subject = "Result", .ordered = options.count("ordered", 1) != 0},
                              .isToleranceGiven = options.has("tolerance")};
    const BufferIndex index = reference.plan.result.value().buffer;
    const Buffer& compared = reference.plan.buffers[index];
    // Leaving the input alone is a fair reference for passes that undo each other.
    if (!compared.isInput && !buffersOf(reference.plan.passes.front()).contains(index)) {
        return withoutReference(compared, "does not take", result);
    }
    reference.expected = runs.reference(reference.plan);
    const auto inputs = context.definition.input ? countOf("n", plan.words) : 0;
    const bool hasWork = !context.definition.input || inputs > 0;
    if (!compared.isInput && hasWork && leavesAlone(reference.plan, reference.expected) &&
        !everWrites(reference.plan, runs)) {
        return withoutReference(compared, "never writes", result);
    }
    reference.comparison.tolerance = reference.isToleranceGiven ? evaluate(options.text("tolerance", ""), plan.words)
                                                                : guessedTolerance(inputs, result);
    return judgeAgainstKernel(reference, result, plan, runs);
}

} // namespace lanescope::spec
