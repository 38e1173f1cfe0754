#include "core/analysis/dropped_input.h"

#include "core/analysis/contributions.h"
#include "core/analysis/phrases.h"
#include "core/recording/access.h"
#include "core/recording/completeness.h"
#include "core/recording/wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope {
namespace {

constexpr std::size_t mostInputsMarked = 1024;

/// The first output that is wrong, and the inputs that should make it.
struct WrongOutput {
    BufferCell cell;
    BufferIndex input;
    std::size_t inputCount = 0;
    bool isScan = false;
    bool idempotent = false;
    /// "the result, which is 48 instead of 78".
    std::string description;
};

std::optional<WrongOutput> wrongOutputOf(const Recording& recording) {
    const Plan& plan = recording.plan;
    if (!plan.aggregation || !plan.result || !recording.verdict || !recording.verdict->firstWrong ||
        recording.verdict->buffer) {
        return std::nullopt;
    }
    const std::size_t position = *recording.verdict->firstWrong;
    if (position >= std::min(recording.result.size(), recording.verdict->expected.size())) {
        return std::nullopt;
    }

    const Aggregation::Kind kind = plan.aggregation->kind;
    WrongOutput wrong{{plan.result->buffer, plan.result->first + position, recording.passes.endKey()},
                      plan.aggregation->input,
                      plan.buffers[plan.aggregation->input].length,
                      kind != Aggregation::Kind::Reduction,
                      plan.aggregation->idempotent};
    if (wrong.isScan) {
        wrong.inputCount = std::min(wrong.inputCount, position + (kind == Aggregation::Kind::InclusiveScan ? 1 : 0));
    }
    wrong.description = wrong.isScan ? fmt::format("{}[{}], the first wrong output",
                                                   plan.buffers[wrong.cell.buffer].name, wrong.cell.index)
                                     : "the result";
    // Rounding can make up for an input that a rerun has shown lost.
    if (const Scalar got = recording.result[position], wanted = recording.verdict->expected[position]; got != wanted) {
        wrong.description += fmt::format(", which is {} instead of {}", got.toString(), wanted.toString());
    }
    return wrong;
}

class LineageReport {
public:
    LineageReport(const FlowGraph& graph, const WrongOutput& wrong)
        : m_graph(graph), m_program(*graph.recording().program), m_wrong(wrong),
          m_inputName(graph.recording().plan.buffers[wrong.input].name),
          m_contributions(graph, wrong.input, graph.originsOf(wrong.cell)) {}

    [[nodiscard]] std::vector<Finding> findings() const {
        std::vector<std::uint64_t> dropped;
        std::vector<std::uint64_t> doubled;
        std::vector<std::uint64_t> intruding;
        for (std::size_t input = 0; input < m_graph.recording().plan.buffers[m_wrong.input].length; ++input) {
            const unsigned times = m_contributions.countsAreExact() ? m_contributions.timesOf(input) : 0;
            if (input >= m_wrong.inputCount && times != 0) {
                intruding.push_back(input);
            } else if (input < m_wrong.inputCount && !m_contributions.isConsidered(input)) {
                dropped.push_back(input);
            } else if (times > 1 && !m_wrong.idempotent) {
                doubled.push_back(input);
            }
        }
        std::vector<Finding> findings;
        if (!dropped.empty()) {
            findings.push_back(m_wrong.isScan ? describeMissing(dropped) : describeStranded(dropped));
        }
        if (!doubled.empty()) {
            findings.push_back(describeDoubled(doubled));
        }
        if (!intruding.empty()) {
            findings.push_back(describeIntruding(intruding));
        }
        std::erase_if(findings, [](const Finding& finding) { return finding.locations.empty(); });
        return findings;
    }

private:
    /// "Input data[2] never reaches", "Inputs 2, 5 and 8 of data never reach".
    [[nodiscard]] std::string subject(std::span<const std::uint64_t> inputs, std::string_view one,
                                      std::string_view several) const {
        return inputs.size() == 1 ? fmt::format("Input {}[{}] {}", m_inputName, inputs.front(), one)
                                  : fmt::format("Inputs {} of {} {}", listNumbers(inputs), m_inputName, several);
    }

    [[nodiscard]] std::string lineOf(EventPlace place) const {
        return nameLine(m_program, m_graph.eventAt(place).site);
    }

    [[nodiscard]] std::optional<SourceLocation> loopAround(EventPlace place) const {
        const Step& step = m_graph.traceOf(place.pass).steps[m_graph.eventAt(place).step];
        if (step.iterations.empty()) {
            return std::nullopt;
        }
        return m_program.loops[step.iterations.back().first].location;
    }

    /// A finding that leads to `shown`, and blames the line of `culprit` and the loop around it.
    [[nodiscard]] Finding findingAt(EventPlace shown, EventPlace culprit, std::span<const std::uint64_t> inputs) const {
        const Event& event = m_graph.eventAt(shown);
        const auto& events = m_graph.traceOf(shown.pass).events;
        const auto passed = std::count_if(events.begin(), events.begin() + shown.event.value, [&](const Event& other) {
            return other.site == event.site && other.item == event.item && other.group == event.group;
        });
        const Witness witness{event.group,  event.item,  event.site, static_cast<std::uint32_t>(passed),
                              event.object, event.offset};
        Finding finding{.kind = FindingKind::DroppedInput,
                        .buffer = m_inputName,
                        .count = inputs.size(),
                        .pass = shown.pass,
                        .witnesses = {witness}};
        addLocation(finding, locationOf(m_program, m_graph.eventAt(culprit).site));
        if (const auto loop = loopAround(culprit)) {
            addLocation(finding, *loop);
        }

        const auto size = sizeOf(m_graph.recording().plan.buffers[m_wrong.input].type);
        if (const auto object = objectOf(m_graph.bindingsOf(shown.pass), m_wrong.input)) {
            for (const std::uint64_t input : inputs.first(std::min(inputs.size(), mostInputsMarked))) {
                finding.witnesses.push_back({witness.group, witness.item, witness.site, witness.occurrence, *object,
                                             static_cast<std::int64_t>(input * size)});
            }
        }
        return finding;
    }

    /// The first read after `from` of the memory that `matches`.
    template <class Test>
    [[nodiscard]] std::optional<EventPlace> firstRead(std::optional<EventPlace> from, Test matches) const {
        std::optional<EventPlace> found;
        m_graph.forEachEvent([&](EventPlace place) {
            if (!found && from < place && readsMemory(m_graph.siteAt(place)) && matches(place)) {
                found = place;
            }
        });
        return found;
    }

    [[nodiscard]] std::optional<BufferIndex> bufferOf(EventPlace access) const {
        return m_graph.bindingsOf(access.pass)[m_graph.eventAt(access).object].buffer;
    }

    /// For a reduction: follows the first dropped input to where its trail ends.
    [[nodiscard]] Finding describeStranded(std::span<const std::uint64_t> inputs) const {
        const std::string opening =
            fmt::format("{} {}", subject(inputs, "never reaches", "never reach"), m_wrong.description);
        const std::string first = fmt::format("{}[{}]", m_inputName, inputs.front());
        const auto trail = m_graph.descendantsOf(m_graph.readersOf({m_wrong.input, inputs.front()}));
        const auto last = std::find_if(trail.rbegin(), trail.rend(), [&](EventPlace place) {
            return writesMemory(m_graph.siteAt(place)) || m_graph.siteAt(place).kind == SiteKind::Assign;
        });
        if (last == trail.rend()) {
            const auto reader =
                firstRead(std::nullopt, [&](EventPlace place) { return bufferOf(place) == m_wrong.input; });
            if (!reader) {
                return describeMissing(inputs);
            }
            Finding finding = findingAt(*reader, *reader, inputs);
            finding.message = fmt::format("{}: {} passes over {}.", opening, lineOf(*reader), first);
            finding.remedy = fmt::format("Make the launch and the indices on {} cover every input.", lineOf(*reader));
            return finding;
        }

        const Event& holder = m_graph.eventAt(*last);
        const bool inMemory = isAccess(m_graph.siteAt(*last).kind);
        const EventPlace culprit =
            firstRead(*last, [&](EventPlace place) {
                return inMemory &&
                       (bufferOf(*last) ? bufferOf(place) == bufferOf(*last)
                                        : place.pass == last->pass && m_graph.eventAt(place).object == holder.object);
            }).value_or(*last);
        Finding finding = findingAt(*last, culprit, inputs);
        addLocation(finding, locationOf(m_program, holder.site));
        finding.message = fmt::format(
            "{}: {} gets as far as {} on {}, which is never picked up.", opening, first,
            nameCell(m_program.objects[holder.object], holder.offset, m_graph.siteAt(*last).type.bytes), lineOf(*last));
        const auto loop = loopAround(culprit);
        finding.remedy = loop && inMemory
                             ? fmt::format("Check the loop on {}: it must go on until one value is left, and halving "
                                           "an odd number of values leaves one behind unless it rounds up.",
                                           nameLine(m_program, *loop))
                             : fmt::format("By {}, every partial result must have been combined, and none overwritten.",
                                           lineOf(culprit));
        return finding;
    }

    /// The last event behind the output that combines values or, failing that, the one that wrote it.
    [[nodiscard]] std::optional<EventPlace> lastAssembly() const {
        const auto& ancestors = m_contributions.ancestors();
        const auto combining = std::find_if(ancestors.rbegin(), ancestors.rend(), [&](EventPlace place) {
            const auto sources = m_graph.originsOf(place).events;
            return std::count_if(sources.begin(), sources.end(),
                                 [&](EventPlace source) { return m_graph.eventAt(source).carriesData; }) > 1;
        });
        if (ancestors.empty()) {
            return firstRead(std::nullopt, [](EventPlace) { return true; });
        }
        return combining != ancestors.rend() ? *combining : ancestors.back();
    }

    [[nodiscard]] Finding describeAt(std::optional<EventPlace> place, std::span<const std::uint64_t> inputs,
                                     std::string_view message, std::string_view remedy) const {
        if (!place) {
            return {};
        }
        Finding finding = findingAt(*place, *place, inputs);
        finding.message = fmt::format("{} on {}.", message, lineOf(*place));
        finding.remedy = fmt::format("Check the indices and bounds on {}: {}.", lineOf(*place), remedy);
        return finding;
    }

    [[nodiscard]] Finding describeMissing(std::span<const std::uint64_t> inputs) const {
        return describeAt(lastAssembly(), inputs,
                          fmt::format("{} {}: the last chance is missed",
                                      subject(inputs, "never reaches", "never reach"), m_wrong.description),
                          "every earlier input must be carried in, from other work-groups too");
    }

    [[nodiscard]] Finding describeDoubled(std::span<const std::uint64_t> inputs) const {
        return describeAt(m_contributions.whereDoubled(inputs.front()), inputs,
                          fmt::format("{} in {}: two values that both hold {}[{}] meet",
                                      subject(inputs, "counts twice", "count twice"), m_wrong.description, m_inputName,
                                      inputs.front()),
                          "the values combined there must not overlap");
    }

    [[nodiscard]] Finding describeIntruding(std::span<const std::uint64_t> inputs) const {
        return describeAt(lastAssembly(), inputs,
                          fmt::format("{} in {}: that value is made", subject(inputs, "has no place", "have no place"),
                                      m_wrong.description),
                          "an exclusive scan stops before an element, and an inclusive one just after it");
    }

    const FlowGraph& m_graph;
    const ProgramMap& m_program;
    const WrongOutput& m_wrong;
    std::string m_inputName;
    Contributions m_contributions;
};

} // namespace

bool needsLineage(const Recording& recording) {
    return recording.findings.empty() && wrongOutputOf(recording).has_value();
}

std::vector<Finding> findDroppedInputs(const Recording& recording) {
    const auto wrong = wrongOutputOf(recording);
    if (!wrong || !isWhollyTraced(recording)) {
        return {};
    }
    const FlowGraph graph(recording);
    return LineageReport(graph, *wrong).findings();
}

} // namespace lanescope
