#include "core/exercise/budget.h"

#include "core/analysis/cost/cost.h"
#include "core/data/number_text.h"
#include "core/experiment/plan/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace lanescope {
namespace {

/// The cost model's counts, and one that only exercises care about.
struct Spending : Cost {
    std::uint64_t collectives = 0;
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

constexpr std::array<Measure, 10> measures{{
    {"work", "operations", &Cost::work},
    {"span", "operations one after another", &Cost::span},
    {"barriers", "barriers", &Cost::barriers},
    {"bank_conflicts", "bank conflicts", &Cost::bankConflicts},
    {"sectors", "sectors of global traffic", &Cost::sectors},
    {"global_bytes", "bytes of global traffic", &Cost::globalBytes},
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

std::vector<StepSpending> spendingByStep(const Recording& recording) {
    const ProgramMap& program = *recording.program;
    std::vector<StepSpending> steps;
    for (PassIndex pass; pass < recording.passes.endKey(); ++pass) {
        const Trace& trace = *recording.passes[pass].trace;
        const PassCost cost = costOfPass(program, trace, Hardware(), Counting::AllArithmetic);
        for (StepIndex step; step < trace.steps.endKey(); ++step) {
            steps.push_back(
                {{pass, step}, {cost.steps[step], collectivesIn(program, trace.eventsOf(trace.steps[step]))}});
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
                                  std::floor(spec::evaluate(budget.atMost, values))});
        }
    }
    return allowances;
}

std::optional<Excess> findExcess(const Recording& recording, const std::vector<Allowance>& allowances) {
    const std::vector<StepSpending> steps = spendingByStep(recording);
    Spending total;
    for (const StepSpending& step : steps) {
        total += step.spending;
        total.collectives += step.spending.collectives;
    }
    for (const Allowance& allowance : allowances) {
        const Measure& measure = measures.at(allowance.measure);
        if (const std::uint64_t count = total.*measure.count; static_cast<double>(count) > allowance.most) {
            return Excess{fmt::format("The budget is {}. This run has {} {}, and may have {}.", allowance.text, count,
                                      measure.words, spec::numberText(allowance.most)),
                          costliestStep(steps, measure)};
        }
    }
    return std::nullopt;
}

} // namespace lanescope
