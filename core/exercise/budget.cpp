#include "core/exercise/budget.h"

#include "core/analysis/cost/cost.h"
#include "core/data/number_text.h"
#include "core/experiment/exercise.h"
#include "core/experiment/plan/expression.h"
#include "core/recording/access.h"
#include "core/recording/binding.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace lanescope {
namespace {

/// The cost model's counts, and those that only exercises care about.
struct Spending : Cost {
    std::uint64_t collectives = 0;
    std::uint64_t accessSpan = 0;
    std::uint64_t wastedSectors = 0;
    std::uint64_t inputBytes = 0;

    void add(const Spending& later) {
        *this += later;
        collectives += later.collectives;
        accessSpan += later.accessSpan;
        wastedSectors += later.wastedSectors;
        inputBytes += later.inputBytes;
    }
};

struct StepSpending {
    Position position;
    Spending spending;
};

struct Measure {
    std::string_view name;
    std::string_view words;
    std::uint64_t Spending::*count;
};

constexpr std::array<Measure, 13> measures{{
    {"work", "operations", &Cost::work},
    {"span", "operations one after another", &Cost::span},
    {"access_span", "accesses one after another", &Spending::accessSpan},
    {"barriers", "barriers", &Cost::barriers},
    {"bank_conflicts", "bank conflicts", &Cost::bankConflicts},
    {"sectors", "sectors of global traffic", &Cost::sectors},
    {"wasted_sectors", "sectors more than its accesses could fit in", &Spending::wastedSectors},
    {"global_bytes", "bytes of global traffic", &Cost::globalBytes},
    {"input_bytes", "bytes read from the input", &Spending::inputBytes},
    {"divergent_warps", "divergent warps", &Cost::divergentWarps},
    {"atomics", "atomics", &Cost::atomics},
    {"contention", "atomics on one cell at once", &Cost::contention},
    {"collectives", "calls of work-group or sub-group functions that combine values", &Spending::collectives},
}};

std::size_t measureNamed(const spec::Text& name) {
    std::vector<std::string_view> names;
    for (const Measure& measure : measures) {
        if (measure.name == name.text) {
            return names.size();
        }
        names.push_back(measure.name);
    }
    spec::refuse(name.place, fmt::format("There is no measure {}. The measures are: {}.", quoteText(name.text),
                                         fmt::join(names, ", ")));
}

/// Broadcasts and shuffles only move values, and leave the algorithm to the student.
std::uint64_t collectivesIn(const ProgramMap& program, std::span<const Event> events) {
    return std::ranges::count_if(events, [&](const Event& event) {
        const Site& site = program.sites[event.site];
        return site.kind == SiteKind::Collective && site.exchange != Exchange::OneLane;
    });
}

/// A shuffle or a broadcast fetches a value as a load does. The whole group carries out an asynchronous copy.
bool isOwnAccess(const ProgramMap& program, const Event& event) {
    const Site& site = program.sites[event.site];
    return site.kind == SiteKind::Collective ||
           (isAccess(site.kind) && !site.asynchronous && program.objects[event.object].space != Space::Private);
}

/// Those of the busiest work-item.
std::uint64_t accessSpanOf(const ProgramMap& program, std::span<const Event> events) {
    std::map<std::pair<GroupIndex, ItemIndex>, std::uint64_t> accesses;
    std::uint64_t most = 0;
    for (const Event& event : events) {
        if (isOwnAccess(program, event)) {
            most = std::max(most, ++accesses[{event.group, event.item}]);
        }
    }
    return most;
}

std::uint64_t inputBytesIn(const Recording& recording, const Bindings& bindings, std::span<const Event> events) {
    std::uint64_t bytes = 0;
    for (const Event& event : events) {
        if (const Site& site = recording.program->sites[event.site]; readsMemory(site) && event.fault == Fault::None) {
            const std::optional<BufferIndex> buffer = bindings[event.object].buffer;
            bytes += buffer && recording.plan.buffers[*buffer].isInput ? site.type.bytes : 0;
        }
    }
    return bytes;
}

std::vector<StepSpending> spendingByStep(const Recording& recording) {
    const ProgramMap& program = *recording.program;
    std::vector<StepSpending> steps;
    for (PassIndex pass; pass < recording.passes.endKey(); ++pass) {
        const Trace& trace = *recording.passes[pass].trace;
        const Bindings bindings = bindObjects(program, recording.plan.passes[pass], recording.plan.buffers);
        const PassCost cost = costOfPass(program, trace, Hardware(), Counting::AllArithmetic);
        for (StepIndex step; step < trace.steps.endKey(); ++step) {
            const auto events = trace.eventsOf(trace.steps[step]);
            const Cost& ofStep = cost.steps[step];
            steps.push_back({{pass, step},
                             {ofStep, collectivesIn(program, events), accessSpanOf(program, events),
                              ofStep.sectors - ofStep.idealSectors, inputBytesIn(recording, bindings, events)}});
        }
    }
    return steps;
}

Position costliestStep(const std::vector<StepSpending>& steps, const Measure& measure) {
    const auto costliest =
        std::ranges::max_element(steps, {}, [&](const StepSpending& step) { return step.spending.*measure.count; });
    return costliest != steps.end() ? costliest->position : Position();
}

} // namespace

std::vector<Allowance> allowancesFor(const spec::Exercise& exercise, const Plan& plan, std::size_t inputSize) {
    spec::Values values = plan.words;
    values["n"] = std::to_string(inputSize);
    values["groups"] = std::to_string(plan.passes.empty() ? 0 : plan.passes.front().range.groupCount());
    std::vector<Allowance> allowances;
    for (const spec::Budget& budget : exercise.budgets) {
        const std::size_t measure = measureNamed(budget.measure);
        if (budget.when.empty() || spec::holds(budget.when, values)) {
            const std::string plain = fmt::format("{} at most {}", budget.measure.text, budget.atMost.text);
            allowances.push_back({budget.text.empty() ? plain : budget.text, measure,
                                  std::floor(spec::evaluate(budget.atMost, values)), penaltyOf(budget)});
        }
    }
    return allowances;
}

std::optional<Excess> findExcess(const Recording& recording, const std::vector<Allowance>& allowances) {
    const std::vector<StepSpending> steps = spendingByStep(recording);
    Spending total;
    for (const StepSpending& step : steps) {
        total.add(step.spending);
    }
    std::optional<Excess> excess;
    for (const Allowance& allowance : allowances) {
        const Measure& measure = measures.at(allowance.measure);
        const std::uint64_t count = total.*measure.count;
        if (static_cast<double>(count) <= allowance.most) {
            continue;
        }
        if (!excess) {
            excess = Excess{fmt::format("The budget is {}. This run has {} {}, and may have {}.", allowance.text, count,
                                        measure.words, spec::numberText(allowance.most)),
                            costliestStep(steps, measure)};
        }
        excess->penalty += allowance.penalty;
    }
    return excess;
}

} // namespace lanescope
