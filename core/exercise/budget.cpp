#include "core/exercise/budget.h"

#include "core/analysis/cost/cost.h"
#include "core/data/number_text.h"
#include "core/experiment/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lanescope {
namespace {

struct Measure {
    std::string_view name;
    std::string_view words;
    std::uint64_t Cost::*count;
};

constexpr std::array<Measure, 9> measures{{
    {"work", "operations", &Cost::work},
    {"span", "operations one after another", &Cost::span},
    {"barriers", "barriers", &Cost::barriers},
    {"bank_conflicts", "bank conflicts", &Cost::bankConflicts},
    {"sectors", "sectors of global traffic", &Cost::sectors},
    {"global_bytes", "bytes of global traffic", &Cost::globalBytes},
    {"divergent_warps", "divergent warps", &Cost::divergentWarps},
    {"atomics", "atomics", &Cost::atomics},
    {"contention", "atomics on one cell at once", &Cost::contention},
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

Position costliestStep(const Table<PassIndex, PassCost>& passes, const Measure& measure) {
    Position costliest;
    std::uint64_t most = 0;
    for (PassIndex pass; pass < passes.endKey(); ++pass) {
        for (StepIndex step; step < passes[pass].steps.endKey(); ++step) {
            if (const std::uint64_t count = passes[pass].steps[step].*measure.count; count > most) {
                most = count;
                costliest = {pass, step};
            }
        }
    }
    return costliest;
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
    Table<PassIndex, PassCost> passes;
    Cost total;
    for (const PassRecord& pass : recording.passes) {
        passes.add(costOfPass(*recording.program, *pass.trace, Hardware(), Counting::AllArithmetic));
        total += passes.back().total;
    }
    for (const Allowance& allowance : allowances) {
        const Measure& measure = measures.at(allowance.measure);
        if (const std::uint64_t count = total.*measure.count; static_cast<double>(count) > allowance.most) {
            return Excess{fmt::format("The budget is {}. This run has {} {}, and may have {}.", allowance.text, count,
                                      measure.words, spec::numberText(allowance.most)),
                          costliestStep(passes, measure)};
        }
    }
    return std::nullopt;
}

} // namespace lanescope
