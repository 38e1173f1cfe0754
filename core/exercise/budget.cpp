#include "core/exercise/budget.h"

#include "core/data/number_text.h"
#include "core/exercise/spending.h"
#include "core/experiment/exercise.h"
#include "core/experiment/plan/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lanescope {
namespace {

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
    const std::vector<StepSpending> steps = spendingByStep(recording, Hardware(), Counting::AllArithmetic);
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
