#include "core/experiment/experiment.h"

#include "core/experiment/authoring.h"
#include "core/experiment/bare/proposal.h"
#include "core/experiment/plan/definition_plan.h"
#include "core/experiment/plan/parameters.h"
#include "core/experiment/plan/program.h"
#include "core/experiment/simulation/simulation.h"

#include <algorithm>

namespace lanescope {
namespace {

std::vector<Parameter> described(const std::vector<spec::Variable>& variables) {
    std::vector<Parameter> parameters;
    std::ranges::transform(variables, std::back_inserter(parameters), spec::describe);
    return parameters;
}

/// Throws if the kernel chosen from a bare file is gone, or cannot be launched.
std::vector<Parameter> launchParameters(const Experiment& experiment, const Settings& settings,
                                        const std::vector<KernelSignature>& kernels) {
    if (!experiment.proposesLaunch()) {
        return experiment.parameters;
    }
    std::vector<spec::Variable> variables = bare::fileParameters(kernels);
    std::ranges::copy(bare::definitionOfFile(experiment, settings, kernels).parameters, std::back_inserter(variables));
    return described(variables);
}

} // namespace

spec::Definition definitionOf(const Experiment& experiment, const Settings& settings,
                              const std::vector<KernelSignature>& kernels) {
    if (experiment.definition) {
        return *experiment.definition;
    }
    return experiment.simulation ? spec::simulatedDefinition(*experiment.simulation, kernels)
                                 : bare::definitionOfFile(experiment, settings, kernels);
}

std::vector<Parameter> parametersOf(const Experiment& experiment, const Settings& settings,
                                    const std::vector<KernelSignature>& kernels) {
    try {
        return launchParameters(experiment, settings, kernels);
    } catch (const InputError&) {
        // Planning says what is wrong with this kernel, and another can be chosen meanwhile.
        return described(bare::fileParameters(kernels));
    }
}

ProgramSource programOf(const Experiment& experiment, const Settings& settings, const DeviceInfo& device) {
    if (experiment.origin == Origin::Recording) {
        throw InputError("A recording is not run again.");
    }
    if (experiment.definition) {
        spec::checkNames(settings, experiment.parameters);
    }
    const auto definition = definitionOf(experiment, settings, {});
    return spec::programFor(experiment, definition, spec::resolve(definition, settings, device, {}), device);
}

Plan makePlan(const Experiment& experiment, const Settings& settings, const SignatureReader& signaturesOf,
              const DeviceInfo& device, const PlanRunner& runner) {
    const auto kernels = signaturesOf(programOf(experiment, settings, device));
    spec::checkNames(settings, launchParameters(experiment, settings, kernels));
    if (settings.input && !experiment.defaultInput) {
        throw InputError(experiment.title + " takes no input: it says itself what its buffers hold.");
    }
    auto plan = spec::planDefinition(experiment, bare::suitedSettings(experiment, settings, kernels), kernels,
                                     signaturesOf, device, runner);
    plan.title = experiment.title;
    if (experiment.proposesLaunch()) {
        plan.words["kernel"] = plan.passes.front().kernel;
    }
    return plan;
}

std::size_t lengthToTime(const Experiment& experiment, const Settings& settings, const DeviceInfo& device,
                         std::size_t usual) {
    constexpr double mostOperationsForEach = 64;
    constexpr std::size_t shortest = 1024;
    const auto& definition = experiment.definition;
    if (!definition || !definition->input ||
        std::ranges::count(definition->let, "operations", &spec::Binding::name) == 0) {
        return usual;
    }
    const auto operationsAt = [&](std::size_t length) {
        const ShapedArray input{Array::filled({ScalarType::UChar}, length)};
        return spec::evaluate("operations", spec::resolve(*definition, settings, device, input));
    };
    std::size_t length = std::min(shortest, usual);
    try {
        while (4 * length <= usual && operationsAt(4 * length) <= mostOperationsForEach * static_cast<double>(usual)) {
            length *= 4;
        }
    } catch (const InputError&) {
        // The run itself will say what is wrong with the settings.
        return length;
    }
    return length;
}

} // namespace lanescope
