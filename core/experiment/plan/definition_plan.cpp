#include "core/experiment/plan/definition_plan.h"

#include "core/data/data_file.h"
#include "core/data/number_text.h"
#include "core/experiment/authoring.h"
#include "core/experiment/plan/device_fit.h"
#include "core/experiment/plan/operators.h"
#include "core/experiment/plan/parameters.h"
#include "core/experiment/plan/planner.h"
#include "core/experiment/plan/program.h"
#include "core/experiment/plan/staging.h"
#include "core/experiment/reference/reference.h"
#include "core/experiment/slips/slips.h"

#include <fmt/format.h>

#include <exception>
#include <utility>

namespace lanescope::spec {
namespace {

void checkLimits(const Definition& definition, const Values& values) {
    for (const auto& limit : definition.limits) {
        if (!holds(limit.require, values)) {
            const auto advice =
                limit.see.empty() ? "" : fmt::format(" The lesson {} has no such limit.", limit.see.text);
            throw LimitError(expand(limit.message, values) + advice, limit.see.text);
        }
    }
}

/// The input may be given by the name of its buffer. Throws InputError for a name that no buffer has.
Settings withInputByName(Settings settings, const Definition& definition) {
    std::vector<std::string> names;
    if (definition.input) {
        names.push_back(definition.input->buffer);
        if (auto named = settings.buffers.extract(names.front())) {
            if (settings.input) {
                throw InputError(fmt::format("{} holds the input, so it was given twice.", names.front()));
            }
            settings.input = std::move(named.mapped());
        }
    }
    std::ranges::transform(definition.buffers, std::back_inserter(names), &Storage::name);
    for (const auto& [name, input] : settings.buffers) {
        if (std::ranges::count(names, name) == 0) {
            throw InputError(fmt::format("There is no buffer {} to give data to. There are: {}.", quoteText(name),
                                         fmt::join(names, ", ")));
        }
    }
    return settings;
}

/// The input's type comes from the kernels, parameters are fitted to the input, and they in turn can change the
/// kernels. This brings the three into agreement.
class Fitting {
public:
    Fitting(const Experiment& experiment, const Settings& settings, std::vector<KernelSignature> kernels,
            const DeviceInfo& device)
        : m_experiment(experiment), m_device(device), m_definition(definitionOf(experiment, settings, kernels)),
          m_settings(withInputByName(settings, m_definition)), m_kernels(std::move(kernels)),
          m_values(resolve(m_definition, settings, device, {})), m_source(currentProgram()) {}

    void fit(const SignatureReader& signaturesOf) {
        loadGivenBuffers();
        if (!m_definition.input) {
            const bool programChanged = refit();
            checkLimits(m_definition, m_values);
            if (programChanged) {
                m_kernels = signaturesOf(m_source);
            }
            return;
        }
        const Input input =
            m_settings.input ? *m_settings.input : inputOf(m_definition.input->data, m_experiment.folder, m_values);
        const Recipe provisional = currentRecipe();
        const bool obeyed = loadEvenIfRefused(provisional, input);
        const bool programChanged = refit();
        if (obeyed) {
            // Before Clang finds fault with what a limit explains better.
            checkLimits(m_definition, m_values);
        }
        if (programChanged) {
            m_kernels = signaturesOf(m_source);
        }
        if (const Recipe fitted = currentRecipe(); !obeyed || !fitted.agreesWith(provisional)) {
            m_input = fitted.load(input);
            if (refit() || !currentRecipe().agreesWith(fitted)) {
                throw InputError("The input and the parameters that are fitted to it keep changing each other.");
            }
            checkLimits(m_definition, m_values);
        }
    }

    [[nodiscard]] Context context() const { return {m_definition, m_experiment.folder, m_kernels}; }
    [[nodiscard]] const Values& values() const { return m_values; }
    [[nodiscard]] const ProgramSource& source() const { return m_source; }
    [[nodiscard]] const ShapedArray& input() const { return m_input; }

    /// One of the definition's own buffers, with the user's contents if there are any.
    [[nodiscard]] DraftBuffer draft(const Storage& storage) const {
        const auto given = m_given.find(storage.name);
        if (given == m_given.end()) {
            return draftBuffer(context(), storage, m_values);
        }
        const Recipe recipe = recipeOfBuffer(context(), storage, m_values);
        const bool typeChanged = recipe.rules.type != given->second.values.type();
        if (typeChanged && !m_settings.buffers.contains(storage.name)) {
            return draftBuffer(context(), storage, m_values);
        }
        return draftGivenBuffer(context(), storage, m_values,
                                typeChanged ? recipe.load(m_settings.buffers.at(storage.name)) : given->second,
                                m_experiment.proposesLaunch());
    }

private:
    [[nodiscard]] ProgramSource currentProgram() const {
        return programFor(m_experiment, m_definition, m_values, m_device);
    }
    [[nodiscard]] Recipe currentRecipe() const { return recipeOfUserInput(context(), m_values, m_device); }

    void loadGivenBuffers() {
        for (const Storage& storage : m_definition.buffers) {
            if (const auto given = m_settings.buffers.find(storage.name); given != m_settings.buffers.end()) {
                m_given[storage.name] = recipeOfBuffer(context(), storage, m_values).load(given->second);
            } else if (auto own = loadSizingFile(context(), storage, m_values)) {
                m_given[storage.name] = std::move(*own);
            }
        }
    }

    /// A type that the user chooses, or that a bare kernel has, does not follow the input.
    [[nodiscard]] bool mayYetBeAdmitted(const InputError& error, const Recipe& recipe) const {
        if (dynamic_cast<const MisfitError*>(&error) != nullptr) {
            return !m_experiment.proposesLaunch() && !hasStandard(m_definition, "type");
        }
        return recipe.rules.allowed.has_value();
    }

    /// Numbers that break rules which may yet widen are held as doubles. Says whether they obeyed the rules.
    bool loadEvenIfRefused(const Recipe& recipe, const Input& input) {
        try {
            m_input = recipe.load(input);
            return true;
        } catch (const InputError& error) {
            if (!mayYetBeAdmitted(error, recipe)) {
                throw;
            }
            const std::exception_ptr refusal = std::current_exception();
            try {
                InputRules widest = recipe.rules;
                widest.type = ScalarType::Double;
                widest.generated = {};
                widest.allowed.reset();
                m_input = loadShapedInput(input, widest);
            } catch (const InputError&) {
                std::rethrow_exception(refusal);
            }
        }
        return false;
    }

    /// Says whether the program has changed.
    bool refit() {
        m_values = resolve(m_definition, m_settings, m_device, m_input, m_given);
        const ProgramSource earlier = std::exchange(m_source, currentProgram());
        return earlier != m_source;
    }

    const Experiment& m_experiment;
    const DeviceInfo& m_device;
    Definition m_definition;
    Settings m_settings;
    std::vector<KernelSignature> m_kernels;
    Values m_values;
    ProgramSource m_source;
    ShapedArray m_input;
    GivenBuffers m_given;
};

Plan followSteps(const Fitting& fitting, const DeviceInfo& device, const PlanRunner& runner) {
    const Context context = fitting.context();
    const Definition& definition = context.definition;
    PlanDraft draft(device.globalMemoryBytes);
    draft.plan().source = fitting.source();
    Planner planner(context, draft, runner);
    Names names{.values = fitting.values()};
    if (definition.input) {
        planner.add({bufferOfInput(context, fitting.input(), names.values), nullptr}, names);
    }
    for (const Storage& storage : definition.buffers) {
        planner.add(fitting.draft(storage), names);
    }
    planner.run(definition.steps, names);
    draft.plan().result = planner.place(definition.result, names);
    checkFit(draft.plan(), context.kernels, device);
    return std::move(draft).finish();
}

} // namespace

Plan planDefinition(const Experiment& experiment, const Settings& settings, std::vector<KernelSignature> kernels,
                    const SignatureReader& signaturesOf, const DeviceInfo& device, const PlanRunner& runner) {
    Fitting fitting(experiment, settings, std::move(kernels), device);
    const Context context = fitting.context();
    const Definition& definition = context.definition;
    if (definition.steps.empty()) {
        throw InputError(experiment.title + " has no kernel to launch.");
    }
    fitting.fit(signaturesOf);
    if (experiment.definition) {
        refuseSlips(experiment, definition, context.kernels, fitting.source());
    }
    Plan plan = followSteps(fitting, device, runner);
    plan.words = fitting.values();
    plan.captions.assign(definition.captions.begin(), definition.captions.end());
    plan.folds.assign(definition.folds.begin(), definition.folds.end());
    stage(plan, definition, settings);
    if (const auto name = operatorOf(definition, plan.words); !name.empty()) {
        plan.combineSymbol = operatorNamed(name, ScalarType::Int).symbol;
    }
    if (definition.reference) {
        plan.aggregation = aggregationOf(definition, plan);
    }
    return plan;
}

} // namespace lanescope::spec
