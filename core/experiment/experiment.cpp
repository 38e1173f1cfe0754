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
    std::vector<spec::Variable> variables = spec::bareParameters(kernels);
    std::ranges::copy(spec::bareDefinition(experiment, settings, kernels).parameters, std::back_inserter(variables));
    return described(variables);
}

} // namespace

spec::Definition definitionOf(const Experiment& experiment, const Settings& settings,
                              const std::vector<KernelSignature>& kernels) {
    if (experiment.definition) {
        return *experiment.definition;
    }
    return experiment.simulation ? spec::simulatedDefinition(*experiment.simulation, kernels)
                                 : spec::bareDefinition(experiment, settings, kernels);
}

std::vector<Parameter> parametersOf(const Experiment& experiment, const Settings& settings,
                                    const std::vector<KernelSignature>& kernels) {
    try {
        return launchParameters(experiment, settings, kernels);
    } catch (const InputError&) {
        // Planning says what is wrong with this kernel, and another can be chosen meanwhile.
        return described(spec::bareParameters(kernels));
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
              const DeviceInfo& device) {
    const auto kernels = signaturesOf(programOf(experiment, settings, device));
    spec::checkNames(settings, launchParameters(experiment, settings, kernels));
    if (settings.input && !experiment.defaultInput) {
        throw InputError(experiment.title + " takes no input: it says itself what its buffers hold.");
    }
    auto plan = spec::planDefinition(experiment, settings, kernels, signaturesOf, device);
    plan.title = experiment.title;
    if (experiment.proposesLaunch()) {
        plan.words["kernel"] = plan.passes.front().kernel;
    }
    return plan;
}

} // namespace lanescope
