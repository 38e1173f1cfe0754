#include "core/exercise/singled_out.h"

#include "core/experiment/bare/reading.h"
#include "core/experiment/reference/arrival/stand_ins.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope {
namespace {

constexpr std::size_t shortestHost = 8;
constexpr std::size_t mostSingledOut = 8;

/// What data is tested for being equal to.
void addComparedConstants(const KernelSignature& kernel, std::set<double>& constants) {
    const bare::Reading reading(kernel);
    for (const sketch::Use& use : reading.uses) {
        const sketch::Sum& sum = use.value;
        if (use.kind == sketch::Use::Kind::Equality && sum.size() == 2 && sum[0].unknowns.empty() &&
            std::abs(sum[1].factor) == 1 && !reading.sourcesOf(sum, sketch::Unknown::Kind::Loaded).empty()) {
            constants.insert(-static_cast<double>(sum[0].factor) * static_cast<double>(sum[1].factor));
        }
    }
}

} // namespace

void SingledOutValues::note(const ExerciseCase& tried, const Preparation& answer) {
    for (const KernelSignature& kernel : answer.program->kernels) {
        addComparedConstants(kernel, m_constants);
    }
    const auto input = std::ranges::find_if(answer.plan.buffers, &Buffer::isInput);
    if (m_constants.empty() || input == answer.plan.buffers.end() || !input->initial) {
        return;
    }
    spec::forEachValue(*input->initial, [&](std::size_t, double value) {
        m_lowest = std::min(m_lowest, value);
        m_highest = std::max(m_highest, value);
    });
    if (m_values.size() < shortestHost) {
        m_host = tried;
        m_values = *input->initial;
    }
}

std::vector<ExerciseCase> SingledOutValues::cases() const {
    std::vector<ExerciseCase> cases;
    for (const double constant : m_constants) {
        if (constant < m_lowest || constant > m_highest || cases.size() == mostSingledOut) {
            continue;
        }
        TypedInput typed;
        for (std::size_t position = 0; position < m_values.size(); ++position) {
            typed.text += (position % 3 == 0 ? fmt::format("{:.0f}", constant) : m_values[position].toString()) + "\n";
        }
        ExerciseCase& each = cases.emplace_back(m_host);
        each.settings.input = std::move(typed);
        each.description += fmt::format(", with {:.0f} for every third value", constant);
    }
    return cases;
}

} // namespace lanescope
