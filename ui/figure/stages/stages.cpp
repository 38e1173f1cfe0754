#include "ui/figure/stages/stages.h"

#include "core/recording/completeness.h"
#include "core/recording/folds/fold.h"
#include "ui/figure/rows/figure.h"

#include <algorithm>
#include <map>
#include <set>

namespace lanescope::diagram {
namespace {

constexpr std::int64_t mostStagedElements = 256;

using Suppliers = std::multimap<ValueIndex, ValueIndex>;

Suppliers suppliersIn(const DataFlow& flow) {
    Suppliers suppliers;
    for (const Dependency& dependency : flow.dependencies) {
        if (!dependency.address) {
            suppliers.emplace(dependency.to, dependency.from);
        }
    }
    return suppliers;
}

/// The values that buffers held before the pass, and that went into one.
std::vector<ValueIndex> originsOf(const DataFlow& flow, const Suppliers& suppliers, ValueIndex made) {
    std::vector<ValueIndex> origins;
    std::set<ValueIndex> seen{made};
    for (std::vector<ValueIndex> open{made}; !open.empty();) {
        const ValueIndex index = open.back();
        open.pop_back();
        if (const Value& value = flow.values[index];
            !value.isWritten() && !value.strays() && flow.memories[value.memory].buffer) {
            origins.push_back(index);
        }
        for (auto [supplier, end] = suppliers.equal_range(index); supplier != end; ++supplier) {
            if (seen.insert(supplier->second).second) {
                open.push_back(supplier->second);
            }
        }
    }
    return origins;
}

/// Each element's newest value of those that pass a test.
template <class Test>
Stage stageOf(const DataFlow& flow, StorageIndex memory, std::size_t rule, Test test) {
    Stage stage{flow.pass, memory, rule,
                std::vector<StagedValue>(static_cast<std::size_t>(flow.memories[memory].length))};
    for (ValueIndex index; index < flow.values.endKey(); ++index) {
        const Value& value = flow.values[index];
        if (value.memory == memory && !value.strays() && test(value)) {
            std::optional<ValueIndex>& shown = stage.elements[static_cast<std::size_t>(value.index)].value;
            shown = shown && !value.isWritten() ? shown : index;
        }
    }
    return stage;
}

class StageFinder {
public:
    explicit StageFinder(const Figures& figures) : m_figures(figures) {}

    /// False if the call cannot be drawn.
    bool add(const RoutineCall& call, std::size_t rule) {
        const Recording& recording = m_figures.recording();
        if (call.firstPass >= call.endPass || !isWhollyTraced(recording, PassIndex(call.endPass.value - 1))) {
            return false;
        }
        const DataFlow& flow = m_figures.of(PassIndex(call.endPass.value - 1)).flow;
        const auto memory = std::ranges::find_if(flow.memories, [&](const Storage& each) {
            return each.buffer && each.name == recording.plan.folds[rule].shows;
        });
        if (memory == flow.memories.end() || memory->length > mostStagedElements) {
            return false;
        }
        Stage stage =
            stageOf(flow, StorageIndex(memory - flow.memories.begin()), rule, [](const Value&) { return true; });
        if (!link(flow, stage)) {
            return false;
        }
        m_stages.push_back(std::move(stage));
        return true;
    }

    std::vector<Stage> take() { return std::move(m_stages); }

private:
    /// The first stage is whichever buffer supplies the second first.
    bool link(const DataFlow& flow, Stage& stage) {
        const Suppliers suppliers = suppliersIn(flow);
        for (StagedValue& element : stage.elements) {
            for (const ValueIndex origin :
                 element.value ? originsOf(flow, suppliers, *element.value) : std::vector<ValueIndex>()) {
                const Value& source = flow.values[origin];
                if (m_stages.empty() && flow.memories[source.memory].length <= mostStagedElements) {
                    m_stages.push_back(stageOf(flow, source.memory, stage.rule,
                                               [](const Value& value) { return !value.isWritten(); }));
                }
                if (!m_stages.empty() && flow.memories[source.memory].buffer == bufferOf(m_stages.back())) {
                    element.sources.push_back(source.index);
                }
            }
        }
        return !m_stages.empty();
    }

    [[nodiscard]] std::optional<BufferIndex> bufferOf(const Stage& stage) const {
        return m_figures.of(stage.pass).flow.memories[stage.memory].buffer;
    }

    const Figures& m_figures;
    std::vector<Stage> m_stages;
};

} // namespace

std::vector<Stage> findStages(const Figures& figures) {
    const Plan& plan = figures.recording().plan;
    StageFinder finder(figures);
    for (const RoutineCall& call : plan.routineCalls) {
        const auto rule = std::ranges::find(plan.folds, call.name, &FoldRule::routine);
        if (rule != plan.folds.end() && !rule->shows.empty() &&
            !finder.add(call, static_cast<std::size_t>(rule - plan.folds.begin()))) {
            return {};
        }
    }
    return finder.take();
}

std::optional<std::size_t> stageAt(const Recording& recording, std::span<const Stage> stages, Position position,
                                   std::optional<StepIndex> firstStep) {
    if (stages.empty() || position == Position()) {
        return stages.empty() ? std::nullopt : std::optional<std::size_t>(0);
    }
    const auto stage = std::ranges::find(stages.subspan(1), position.pass, &Stage::pass);
    if (stage == stages.end() || !firstStep || !position.step) {
        return std::nullopt;
    }
    const std::span<const Step> steps = recording.passes[position.pass].trace->steps;
    const bool coversPass = std::ranges::none_of(steps.first(firstStep->value), isShownByDefault) &&
                            std::ranges::none_of(steps.subspan(position.step->value + 1), isShownByDefault);
    return coversPass ? std::optional(static_cast<std::size_t>(stage - stages.begin())) : std::nullopt;
}

} // namespace lanescope::diagram
