#pragma once

#include "core/experiment/definition.h"
#include "core/recording/timeline.h"

namespace lanescope {

/// A budget as it stands for one case.
struct Allowance {
    std::string text;
    /// A position among the measures.
    std::size_t measure = 0;
    double most = 0;
    double penalty = 1;
};

struct Excess {
    std::string message;
    /// The step that costs most.
    Position position;
    /// Those of all the allowances that are exceeded, added up.
    double penalty = 0;
};

/// The budgets that apply to a plan. Throws InputError for a measure or an expression that means nothing.
std::vector<Allowance> allowancesFor(const spec::Exercise& exercise, const Plan& plan, std::size_t inputSize);

/// The first allowance that a wholly traced run goes over.
std::optional<Excess> findExcess(const Recording& recording, const std::vector<Allowance>& allowances);

} // namespace lanescope
