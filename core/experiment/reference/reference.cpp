#include "core/experiment/reference/reference.h"

#include "core/data/number_text.h"
#include "core/experiment/file/source_file.h"
#include "core/experiment/lessons.h"
#include "core/experiment/plan/condition.h"
#include "core/experiment/plan/parameters.h"
#include "core/experiment/plan/planner.h"
#include "core/experiment/plan/program.h"
#include "core/experiment/reference/comparison.h"
#include "core/experiment/reference/elementwise.h"
#include "core/experiment/reference/fold.h"
#include "core/experiment/reference/plain_loops.h"
#include "core/experiment/reference/selection.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope::spec {
namespace {

/// A reference's options, worked out for one plan.
class ReferenceOptions {
public:
    ReferenceOptions(const Definition& definition, const Plan& plan)
        : m_definition(definition), m_reference(definition.reference.value()), m_plan(plan) {}

    [[nodiscard]] const std::string& kind() const { return m_reference.kind.text; }
    [[nodiscard]] const Place& place() const { return m_reference.kind.place; }
    [[nodiscard]] bool has(const std::string& key) const { return m_reference.options.contains(key); }

    /// The option, or else the parameter of the same name, or else the fallback.
    [[nodiscard]] Text text(const std::string& key, const std::string& fallback) const {
        if (has(key)) {
            return m_reference.options.at(key);
        }
        const auto& parameters = m_definition.parameters;
        const bool shared = key == "op" || key == "mode" || key == "bins" || key == "function";
        const bool exists = std::ranges::find(parameters, key, &Variable::name) != parameters.end();
        return {shared && exists ? m_plan.words.at(key) : fallback, place()};
    }
    [[nodiscard]] Text word(const std::string& key, const std::string& fallback) const {
        const auto written = text(key, fallback);
        return {expand(written, m_plan.words), written.place};
    }
    [[nodiscard]] std::size_t count(const std::string& key, std::size_t fallback) const {
        return countOf(text(key, std::to_string(fallback)), m_plan.words);
    }

    [[nodiscard]] BufferIndex bufferIndex(const std::string& key) const {
        const auto name = text(key, m_definition.input ? m_definition.input->buffer : "input");
        const auto found = std::ranges::find(m_plan.buffers, name.text, &Buffer::name);
        if (found == m_plan.buffers.end() || !found->initial) {
            refuse(name.place,
                   fmt::format("The reference needs a buffer {} that starts with values. Name it with `{}`.",
                               quoteText(name.text), key));
        }
        return BufferIndex(found - m_plan.buffers.begin());
    }
    [[nodiscard]] Array contents(const std::string& key) const {
        return m_plan.buffers[bufferIndex(key)].initial.value_or(Array());
    }

    /// A buffer with a value for each value of the input.
    [[nodiscard]] std::optional<Array> companion(const std::string& key) const {
        if (!has(key)) {
            return std::nullopt;
        }
        if (contents(key).size() < contents("of").size()) {
            refuse(text(key, "").place, fmt::format("The buffer named by `{}` is shorter than the input.", key));
        }
        return contents(key);
    }

    [[nodiscard]] Aggregation::Kind foldKind() const {
        if (kind() == "reduce") {
            return Aggregation::Kind::Reduction;
        }
        const auto mode = word("mode", "exclusive");
        if (mode.text != "exclusive" && mode.text != "inclusive") {
            refuse(mode.place, fmt::format("A scan is exclusive or inclusive, not {}.", quoteText(mode.text)));
        }
        return mode.text == "inclusive" ? Aggregation::Kind::InclusiveScan : Aggregation::Kind::ExclusiveScan;
    }

private:
    const Definition& m_definition;
    const Reference& m_reference;
    const Plan& m_plan;
};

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

Verdict judgeByKernel(const Context& context, const ReferenceOptions& options, const Plan& plan, const Array& result,
                      const ReferenceRunner& run) {
    Comparison comparison{.subject = "Result", .ordered = options.count("ordered", 1) != 0};
    const Plan serial = referencePlan(context, options, plan);
    const BufferIndex compared = serial.result.value().buffer;
    // Leaving the input alone is a fair reference for passes that undo each other.
    if (!serial.buffers[compared].isInput && !buffersOf(serial.passes.front()).contains(compared)) {
        return {
            .headline = "The reference makes no result",
            .remarks = {fmt::format(
                "The result is in {}, which the reference kernel does not take. Name the right buffer with \"result\".",
                serial.buffers[compared].name)},
            .expected = result.slice(0, 0)};
    }
    const auto expected = run(serial);
    // Unless told, take each output to be rounded once for every input that goes into it.
    const auto inputs = context.definition.input ? countOf("n", plan.words) : 0;
    const auto roundings = std::max<std::size_t>(inputs / std::max<std::size_t>(result.size(), 1), 4);
    comparison.tolerance = options.has("tolerance") ? evaluate(options.text("tolerance", ""), plan.words)
                                                    : 2 * static_cast<double>(roundings) * roundoff(result.type());
    return compare(result, expected, comparison);
}

Verdict judgeByMap(const ReferenceOptions& options, const Plan& plan, const Array& result) {
    const auto type = result.type();
    const auto second = options.companion("with");
    return judgeMap({.function = options.word("function", ""),
                     .input = converted(options.contents("of"), type),
                     .second = second ? std::optional(converted(*second, type)) : std::nullopt,
                     .a = scalarOf(options.text("a", "0"), type, plan.words),
                     .b = scalarOf(options.text("b", "0"), type, plan.words)},
                    result);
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

Verdict judge(const Context& context, const Plan& plan, const Array& result, const ReferenceRunner& runReference) {
    const ReferenceOptions options(context.definition, plan);
    const auto& kind = options.kind();
    if (kind == "reduce" || kind == "scan") {
        return judgeWithoutLoss(result, options.contents("of"),
                                [&](const Array& wide) { return judgeFold(foldOf(options, wide.type()), wide); });
    }
    if (kind == "kernel") {
        return judgeByKernel(context, options, plan, result, runReference);
    }
    if (kind == "map") {
        return judgeWithoutLoss(result, options.contents("of"),
                                [&](const Array& wide) { return judgeByMap(options, plan, wide); });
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
    const auto expected = selected(input, keepFlags(context, options, plan, runReference), kind == "partition");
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

} // namespace lanescope::spec
