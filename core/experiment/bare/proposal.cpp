#include "core/experiment/bare/proposal.h"

#include "core/data/number_text.h"
#include "core/experiment/authoring.h"
#include "core/experiment/bare/image_formats.h"
#include "core/experiment/bare/launch_writer.h"
#include "core/experiment/plan/launch.h"

#include <algorithm>

namespace lanescope {
namespace bare {
namespace {

std::string settingOf(const Settings& settings, const std::string& name) {
    const auto found = settings.parameters.find(name);
    return found == settings.parameters.end() ? "" : std::string(trimBlanks(found->second));
}

bool suits(const Guess& guess, const Guess& first) {
    const auto sameKey = [](const auto& one, const auto& other) { return one.first == other.first; };
    return guess.kernel == first.kernel && std::ranges::equal(guess.values, first.values, sameKey) &&
           std::ranges::equal(guess.memories, first.memories, sameKey);
}

/// The numbers in each of what the user counts.
std::size_t numbersPerCount(const KernelParameter& parameter) {
    return parameter.type.shape == ValueType::Shape::Record ? numbersPerElement(parameter) : 1;
}

} // namespace

std::vector<spec::Variable> fileParameters(const std::vector<KernelSignature>& kernels) {
    spec::Variable kernel{.name = "kernel", .label = "Launch", .kind = Parameter::Kind::Text};
    if (!kernels.empty()) {
        kernel.kind = Parameter::Kind::Choice;
        kernel.value = chosenKernel({}, kernels).name;
        std::ranges::transform(kernels, std::back_inserter(kernel.choices), &KernelSignature::name);
    }
    return {kernel, {.name = "options", .label = "Build options", .kind = Parameter::Kind::Text}};
}

const KernelSignature& chosenKernel(const Settings& settings, const std::vector<KernelSignature>& kernels) {
    const auto first = std::ranges::find(kernels, false, &KernelSignature::isHelper);
    const std::string name = settingOf(settings, "kernel");
    return spec::kernelNamed(name.empty() && first != kernels.end() ? first->name : name, kernels);
}

Guess guessFor(const Experiment& experiment, const Settings& settings, const KernelSignature& kernel) {
    const Guess first = firstGuess(kernel);
    return withChosenValues(experiment.guess && suits(*experiment.guess, first) ? *experiment.guess : first, kernel,
                            settings);
}

spec::Definition definitionOfFile(const Experiment& experiment, const Settings& settings,
                                  const std::vector<KernelSignature>& kernels) {
    spec::Definition definition;
    if (!kernels.empty()) {
        const KernelSignature kernel = spec::withImageChannels(chosenKernel(settings, kernels), settings);
        definition.title = kernel.name;
        appendLaunch(definition, guessFor(experiment, settings, kernel), kernel, settings);
        spec::offerImageFormats(definition, kernel, settings);
    } else if (const std::string chosen = settingOf(settings, "kernel"); !chosen.empty()) {
        definition.steps.push_back({.kernel = chosen});
    }
    for (const auto& source : experiment.sources) {
        definition.sources.push_back({.file = source.path.lexically_proximate(experiment.folder)});
    }
    if (const std::string options = settingOf(settings, "options"); !options.empty()) {
        definition.options.emplace_back(options);
    }
    return definition;
}

Settings suitedSettings(const Experiment& experiment, Settings settings, const std::vector<KernelSignature>& kernels) {
    auto* generated = settings.input ? std::get_if<GeneratedInput>(&*settings.input) : nullptr;
    if (!experiment.proposesLaunch() || kernels.empty() || generated == nullptr) {
        return settings;
    }
    const KernelSignature& kernel = chosenKernel(settings, kernels);
    if (const Guess guess = guessFor(experiment, settings, kernel); guess.input) {
        generated->size = std::min(generated->size, maxElements + 1) * numbersPerCount(kernel.parameters[*guess.input]);
        if (generated->pattern == Pattern::Random) {
            generated->pattern = patternOf(guess.memories.at(*guess.input).contents);
        }
    }
    return settings;
}

std::optional<Input> ownInput(const Experiment& experiment, const Settings& settings,
                              const std::vector<KernelSignature>& kernels) {
    const KernelSignature kernel = spec::withImageChannels(chosenKernel(settings, kernels), settings);
    const Guess guess = withAllChoices(guessFor(experiment, settings, kernel), kernel, settings);
    if (!guess.input) {
        return std::nullopt;
    }
    const KernelParameter& parameter = kernel.parameters[*guess.input];
    const MemoryGuess& memory = guess.memories.at(*guess.input);
    return GeneratedInput{patternOf(memory.contents),
                          guess.valueOf(memory.length) * numbersPerElement(parameter) / numbersPerCount(parameter)};
}

} // namespace bare

spec::Definition propose(const KernelSignature& kernel) {
    spec::Definition definition{.title = kernel.name};
    appendProposal(definition, kernel);
    return definition;
}

void appendProposal(spec::Definition& definition, const KernelSignature& kernel) {
    bare::appendLaunch(definition, bare::firstGuess(kernel), kernel, {});
}

} // namespace lanescope
