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

/// A capture must replay its program's slips, an exercise's sources are its students', and a header is not read yet.
bool answersForMacros(const Experiment& experiment, const Definition& definition) {
    const auto includes = [](const SourceFile& file) { return file.text.find("#include") != std::string::npos; };
    return experiment.origin == Origin::Experiment && !definition.readBack && !definition.exercise &&
           std::ranges::none_of(experiment.sources, includes);
}

} // namespace

bool isInOwnFile(const Place& place, const Experiment& experiment) {
    return place.text.empty() || place.file() == std::filesystem::path(experiment.id).filename();
}

void refuseSlips(const Experiment& experiment, const Definition& definition,
                 const std::vector<KernelSignature>& kernels, const ProgramSource& source) {
    auto slips = slipsInNamesAndKeys(experiment, definition, kernels);
    if (answersForMacros(experiment, definition)) {
        std::ranges::move(idleMacros(definition, source.options, experiment.sources), std::back_inserter(slips));
    }
    for (const Slip& slip : slips) {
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
    std::vector<SourceFile> files = experiment.sources;
    files.insert(files.end(), program.files.begin(), program.files.end());
    std::ranges::move(idleMacros(definition, plan.source.options, files), std::back_inserter(slips));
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
