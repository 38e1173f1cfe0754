#include "core/experiment/slips/slips.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope::spec {
namespace {

constexpr std::size_t mostSlipsNoted = 8;

std::vector<Slip> slipsInNamesAndKeys(const Experiment& experiment, const Definition& definition,
                                      const std::vector<KernelSignature>& kernels) {
    auto slips = unusedNames(experiment, definition, kernels);
    std::ranges::move(idleKeys(definition), std::back_inserter(slips));
    return slips;
}

} // namespace

bool isInOwnFile(const Place& place, const Experiment& experiment) {
    return place.text.empty() || place.file() == std::filesystem::path(experiment.id).filename();
}

void refuseSlips(const Experiment& experiment, const Definition& definition,
                 const std::vector<KernelSignature>& kernels) {
    for (const Slip& slip : slipsInNamesAndKeys(experiment, definition, kernels)) {
        if (slip.changesRun) {
            refuse(slip.place, slip.text);
        }
    }
}

std::vector<std::string> notesOnSlips(const Experiment& experiment, const ProgramMap& program, const Plan& plan) {
    if (experiment.origin == Origin::Lesson) {
        return {};
    }
    const Definition none;
    const Definition& definition = experiment.definition ? *experiment.definition : none;
    auto slips = slipsInNamesAndKeys(experiment, definition, program.kernels);
    std::ranges::move(unmatchedWords(experiment, definition, program, plan), std::back_inserter(slips));
    std::erase_if(slips, [&](const Slip& slip) { return !isInOwnFile(slip.place, experiment); });
    std::vector<std::string> notes;
    for (const Slip& slip : slips) {
        if (notes.size() == mostSlipsNoted) {
            notes.push_back(fmt::format("More of the experiment has no effect: {} slips in all.", slips.size()));
            break;
        }
        notes.push_back(slip.place.text.empty() ? slip.text : slip.place.text + ": " + slip.text);
    }
    return notes;
}

} // namespace lanescope::spec
