#include "core/experiment/reference/reference.h"

#include "core/experiment/file/source_file.h"
#include "core/experiment/lessons.h"
#include "core/experiment/plan/condition.h"
#include "core/experiment/plan/parameters.h"
#include "core/experiment/plan/program.h"
#include "core/experiment/reference/arrival/fold_arrival.h"
#include "core/experiment/reference/arrival/map_arrival.h"
#include "core/experiment/reference/comparison.h"
#include "core/experiment/reference/file/file_reference.h"
#include "core/experiment/reference/kernel_reference.h"
#include "core/experiment/reference/plain_loops.h"
#include "core/experiment/reference/selection.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope::spec {
namespace {

/// A kernel may sum into a wider type than it reads.
Fold foldOf(const ReferenceOptions& options, ScalarType type) {
    Fold fold{.kind = options.foldKind(),
              .combine = operatorNamed(options.word("op", "sum"), type),
              .input = converted(options.contents("of"), type),
              .times = options.companion("times"),
              .heads = options.companion("heads"),
              .segment = options.count("segment", 0),
              .absolute = options.count("absolute", 0) != 0,
              .first = options.count("first", 0),
              .stride = std::max<std::size_t>(options.count("stride", 1), 1),
              .run = options.count("run", 1)};
    fold.depth = options.count("depth", fold.input.size());
    if (fold.times) {
        fold.times = converted(*fold.times, type);
    }
    return fold;
}

/// The condition is OpenCL C, so the device evaluates it, in a kernel of its own. The rest is done on the host.
Array keepFlags(const Context& context, const ReferenceOptions& options, const Plan& plan, const ReferenceRunner& run) {
    auto input = options.contents("of");
    if (!hasStandard(context.definition, "keep")) {
        refuse(options.place(), "This reference needs the parameter `keep`, such as keep = \"x < 50\".");
    }
    if (input.empty()) {
        return input;
    }
    Plan flags{.title = plan.title};
    flags.source.files = {typeFile(input.type()), conditionFile(plan.words.at("keep")),
                          readSource(lessonFolder() / "common" / "keep-flags.cl")};
    flags.source.kernels = {"keep_flags"};
    const auto from = flags.buffers.add({"input", input.type(), input.size(), input});
    const auto to = flags.buffers.add({"flags", ScalarType::UChar, input.size()});
    const auto length =
        Array::filled(Scalar::fromInteger(ScalarType::UInt, static_cast<std::int64_t>(input.size())), 1);
    const auto group = countOf("min(64, device.max_group_size)", plan.words);
    flags.passes.add({.kernel = "keep_flags",
                      .label = "reference",
                      .range = {.global = {(input.size() + group - 1) / group * group, 1, 1}, .local = {group, 1, 1}},
                      .arguments = {from, to, ValueArgument{{length.bytes().begin(), length.bytes().end()}}}});
    flags.result = ResultPlace{.buffer = to, .length = input.size()};
    return run(flags);
}

Verdict judgeByFold(const ReferenceOptions& options, const Plan& plan, const Array& result, const DeviceRuns& runs) {
    const Operands buffers{options.bufferIndex("of"), options.companionIndex("times")};
    return judgeFoldAndArrival(foldOf(options, result.type()), result, plan, buffers, runs);
}

Verdict judgeByMap(const ReferenceOptions& options, const Plan& plan, const Array& result, const DeviceRuns& runs) {
    const auto type = result.type();
    const auto second = options.companion("with");
    const Text function = options.word("function", "");
    if ((function.text == "scale" || function.text == "shift") && options.text("a", "").empty()) {
        refuse(function.place,
               fmt::format("{} needs a number. Give it as `a`, here or as a parameter.", function.text));
    }
    const Elementwise map{.function = function,
                          .input = converted(options.contents("of"), type),
                          .second = second ? std::optional(converted(*second, type)) : std::nullopt,
                          .a = scalarOf(options.text("a", "0"), type, plan.words),
                          .b = scalarOf(options.text("b", "0"), type, plan.words)};
    return judgeMapAndArrival(map, result, plan, {options.bufferIndex("of"), options.companionIndex("with")}, runs);
}

FileReference fileReferenceOf(const Context& context, const ReferenceOptions& options, const Plan& plan) {
    if (!options.has("file")) {
        refuse(options.place(), "This reference needs a `file` that holds the expected values.");
    }
    return {.file = {context.folder / options.text("file", "").text, options.text("column", "").text},
            .tolerance = options.has("tolerance") ? std::optional(evaluate(options.text("tolerance", ""), plan.words))
                                                  : std::nullopt,
            .ordered = options.count("ordered", 1) != 0};
}

Verdict judge(const Context& context, const Plan& plan, const Array& result, const DeviceRuns& runs) {
    const ReferenceOptions options(context.definition, plan);
    const auto& kind = options.kind();
    if (kind == "reduce" || kind == "scan") {
        return judgeWithoutLoss(result, options.contents("of"),
                                [&](const Array& wide) { return judgeByFold(options, plan, wide, runs); });
    }
    if (kind == "kernel") {
        return judgeByKernel(context, options, plan, result, runs);
    }
    if (kind == "file") {
        return judgeByFile(fileReferenceOf(context, options, plan), plan, result, runs);
    }
    if (kind == "map") {
        return judgeWithoutLoss(result, options.contents("of"),
                                [&](const Array& wide) { return judgeByMap(options, plan, wide, runs); });
    }
    const auto input = options.contents("of");
    if (kind == "argmax") {
        return judgeArgmax(input, result);
    }
    if (kind == "histogram") {
        return compare(result, histogramOf(input, options.count("bins", result.size())), {.subject = "Histogram"});
    }
    if (kind == "sort") {
        return compare(result, sorted(input), {.subject = "Sort"});
    }
    const auto expected = selected(input, keepFlags(context, options, plan, runs.reference), kind == "partition");
    const auto subject =
        kind == "partition" ? "Partition" : fmt::format("{} of {} kept,", expected.size(), input.size());
    return compare(result, expected, {.subject = subject, .ordered = options.count("ordered", 1) != 0});
}

std::optional<double> timeReference(const Context& context, const Plan& plan, const ReferenceRunner& runReference) {
    const ReferenceOptions options(context.definition, plan);
    const ResultPlace& result = plan.result.value();
    if (plan.aggregation) {
        return timeFold(foldOf(options, plan.buffers[result.buffer].type));
    }
    if (options.kind() == "histogram" && !isFloating(options.contents("of").type())) {
        return timeHistogram(options.contents("of"), options.count("bins", result.length));
    }
    if (options.kind() == "compact") {
        return timeSelection(options.contents("of"), keepFlags(context, options, plan, runReference));
    }
    return std::nullopt;
}

} // namespace

std::optional<Aggregation> aggregationOf(const Definition& definition, const Plan& plan) {
    const ReferenceOptions options(definition, plan);
    if (!plan.result) {
        refuse(options.place(), "There is no result to compare with the reference. Name its buffer with `result`.");
    }
    const auto keys = {"segment", "heads", "times", "first", "stride", "run"};
    if ((options.kind() != "reduce" && options.kind() != "scan") ||
        std::ranges::any_of(keys, [&](const char* key) { return options.has(key); })) {
        return std::nullopt;
    }
    const auto& combine = operatorNamed(options.word("op", "sum"), plan.buffers[plan.result->buffer].type);
    return Aggregation{options.foldKind(), options.bufferIndex("of"), combine.isIdempotent()};
}

} // namespace lanescope::spec

namespace lanescope {

Plan withReplacements(Plan plan, const Replacements& replacements) {
    for (const auto& [buffer, values] : replacements) {
        plan.buffers[buffer].initial = values;
    }
    return plan;
}

std::optional<Verdict> verify(const Experiment& experiment, const std::vector<KernelSignature>& kernels,
                              const Plan& plan, const Array& result, const DeviceRuns& runs) {
    if (!experiment.definition || !experiment.definition->reference) {
        return std::nullopt;
    }
    return spec::judge({*experiment.definition, experiment.folder, kernels}, plan, result, runs);
}

std::optional<double> timeSerially(const Experiment& experiment, const std::vector<KernelSignature>& kernels,
                                   const Plan& plan, const ReferenceRunner& runReference) {
    if (!experiment.definition || !experiment.definition->reference) {
        return std::nullopt;
    }
    return spec::timeReference({*experiment.definition, experiment.folder, kernels}, plan, runReference);
}

} // namespace lanescope
