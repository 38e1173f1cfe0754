#include "core/experiment/experiment.h"

#include "core/experiment/authoring.h"
#include "core/experiment/definition_file.h"
#include "core/experiment/device_fit.h"
#include "core/experiment/parameters.h"
#include "core/experiment/planner.h"
#include "core/experiment/program.h"
#include "core/experiment/proposal.h"
#include "core/experiment/reference.h"
#include "core/experiment/simulation.h"

#include <algorithm>

namespace lanescope {
namespace {

ProgramSource simulatedProgram(const Experiment& experiment) {
    return {.files = {spec::unwrapped(experiment.sources.at(0))}, .kernels = {experiment.simulation->kernel.text}};
}

/// A folder named with -I is relative to the experiment's, and only the user, not a file, may point outside that.
ProgramSource programFor(const Experiment& experiment, const spec::Definition& definition, const spec::Values& values,
                         const DeviceInfo& device) {
    ProgramSource program = spec::assembleProgram(definition, experiment.sources, values, device);
    std::vector<std::string>& options = program.options;
    for (std::size_t index = 0; index < options.size(); ++index) {
        if (options[index] == "-I" && index + 1 < options.size()) {
            options.erase(options.begin() + static_cast<std::ptrdiff_t>(index));
        } else if (options[index].starts_with("-I")) {
            options[index].erase(0, 2);
        } else {
            continue;
        }
        const std::filesystem::path folder = experiment.folder / options[index];
        if (experiment.definition && !spec::liesUnder(folder, experiment.folder)) {
            throw InputError("-I " + options[index] + " is outside the experiment's folder. Copy the headers there.");
        }
        options[index] = "-I" + folder.string();
    }
    return program;
}

Plan unfittedPlan(const Experiment& experiment, const Settings& settings, const std::vector<KernelSignature>& kernels,
                  const DeviceInfo& device) {
    if (experiment.simulation) {
        auto plan = spec::planSimulation(*experiment.simulation, kernels);
        plan.source = simulatedProgram(experiment);
        return plan;
    }
    const auto definition = definitionOf(experiment, settings, kernels);
    if (definition.steps.empty()) {
        throw InputError(experiment.title + " has no kernel to launch.");
    }
    auto plan = spec::planDefinition({definition, experiment.folder, kernels}, settings, device);
    plan.source = programFor(experiment, definition, plan.words, device);
    if (definition.reference) {
        plan.aggregation = spec::aggregationOf(definition, plan);
    }
    return plan;
}

} // namespace

spec::Definition definitionOf(const Experiment& experiment, const Settings& settings,
                              const std::vector<KernelSignature>& kernels) {
    return experiment.definition ? *experiment.definition : spec::bareDefinition(experiment, settings, kernels);
}

std::vector<Parameter> parametersOf(const Experiment& experiment, const Settings& settings,
                                    const std::vector<KernelSignature>& kernels) {
    if (experiment.definition || experiment.simulation) {
        return experiment.parameters;
    }
    std::vector<Parameter> parameters;
    for (const auto& variables :
         {spec::bareParameters(kernels), definitionOf(experiment, settings, kernels).parameters}) {
        std::ranges::transform(variables, std::back_inserter(parameters), spec::describe);
    }
    return parameters;
}

ProgramSource programOf(const Experiment& experiment, const Settings& settings, const DeviceInfo& device) {
    if (experiment.simulation) {
        return simulatedProgram(experiment);
    }
    if (experiment.definition) {
        spec::checkNames(settings, experiment.parameters);
    }
    const auto definition = definitionOf(experiment, settings, {});
    return programFor(experiment, definition, spec::resolve(definition, settings, device, 0), device);
}

Plan makePlan(const Experiment& experiment, const Settings& settings, const std::vector<KernelSignature>& kernels,
              const DeviceInfo& device) {
    spec::checkNames(settings, parametersOf(experiment, settings, kernels));
    if (settings.input && !experiment.defaultInput) {
        throw InputError(experiment.title + " takes no input: it says itself what its buffers hold.");
    }
    auto plan = unfittedPlan(experiment, settings, kernels, device);
    plan.title = experiment.title;
    if (!experiment.definition && !experiment.simulation) {
        plan.words["kernel"] = plan.passes.front().kernel;
    }
    spec::checkFit(plan, kernels, device);
    return plan;
}

std::optional<Verdict> verify(const Experiment& experiment, const Settings& /*settings*/,
                              const std::vector<KernelSignature>& kernels, const Plan& plan, const Array& result,
                              const ReferenceRunner& runReference) {
    if (!experiment.definition || !experiment.definition->reference) {
        return std::nullopt;
    }
    return spec::judge({*experiment.definition, experiment.folder, kernels}, plan, result, runReference);
}

} // namespace lanescope
