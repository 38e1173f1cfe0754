#include "core/experiment/proposal.h"

#include "core/data/number_text.h"
#include "core/experiment/authoring.h"
#include "core/experiment/launch.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope {
namespace spec {
namespace {

using Role = KernelParameter::Kind;

constexpr std::size_t proposedItems = 16;

bool holdsData(const KernelParameter& parameter) {
    return parameter.kind == Role::Buffer || parameter.kind == Role::Image;
}

/// How many numbers one element takes, padding included.
std::size_t numbersPerElement(const KernelParameter& parameter) {
    const auto numbers = parameter.type.bytes / sizeOf(parameter.type.scalar);
    return parameter.kind == Role::Image ? 1 : std::max<std::size_t>(numbers, 1);
}

bool mentions(std::string name, std::initializer_list<std::string_view> words) {
    std::ranges::transform(name, name.begin(), [](char letter) { return static_cast<char>(letter | ' '); });
    return std::ranges::any_of(words, [&](std::string_view word) { return name.find(word) != std::string::npos; });
}

bool isInteger(const KernelParameter& parameter) {
    return parameter.kind == Role::Value && parameter.type.shape == ValueType::Shape::Number &&
           parameter.type.lanes == 1 && !isFloating(parameter.type.scalar);
}

bool isLength(const KernelParameter& parameter) {
    const auto& name = parameter.name;
    return isInteger(parameter) && !mentions(name, {"bin", "group", "block", "local", "iter", "step", "tile"}) &&
           (name == "n" || name == "N" || mentions(name, {"size", "len", "count", "elem", "items"}));
}

/// Results start at zero, because many kernels add to them.
bool isOutput(const KernelParameter& parameter, const KernelSignature& kernel) {
    if (parameter.readOnly) {
        return false;
    }
    const auto marksInputs = std::ranges::any_of(
        kernel.parameters, [](const KernelParameter& other) { return holdsData(other) && other.readOnly; });
    return marksInputs ||
           mentions(parameter.name, {"out", "dst", "dest", "result", "sum", "hist", "count", "partial", "reduc"});
}

class Proposer {
public:
    Proposer(Definition& definition, const KernelSignature& kernel) : m_definition(definition), m_kernel(kernel) {}

    void append() {
        Step step{.kernel = m_kernel.name};
        if (m_definition.steps.empty()) {
            chooseInput();
        }
        shapeLaunch(step);
        for (const auto& parameter : m_kernel.parameters) {
            if (holdsData(parameter)) {
                proposeBuffer(parameter, step);
            } else if (parameter.kind == Role::Value) {
                proposeValue(parameter, step);
            }
        }
        m_definition.steps.push_back(std::move(step));
    }

private:
    void addParameter(Variable variable) {
        auto& parameters = m_definition.parameters;
        if (std::ranges::find(parameters, variable.name, &Variable::name) == parameters.end()) {
            parameters.push_back(std::move(variable));
        }
    }

    void chooseInput() {
        const auto& required = m_kernel.requiredGroupSize;
        const auto items = std::max<std::size_t>(proposedItems, std::size_t{required[0]} * required[1] * required[2]);
        const auto input = std::ranges::find_if(m_kernel.parameters, [&](const KernelParameter& parameter) {
            return holdsData(parameter) && !isOutput(parameter, m_kernel);
        });
        if (input == m_kernel.parameters.end()) {
            addParameter({.name = "items", .label = "Work-items", .value = std::to_string(items), .min = "1"});
            return;
        }
        const auto numbers = numbersPerElement(*input);
        // Small values are also valid indices and bins, in local memory too.
        m_definition.input = {input->name, {.size = std::to_string(items * numbers), .range = {"0", "7"}}};
        m_elements = numbers == 1 ? "n" : fmt::format("floor(n / {})", numbers);
    }

    void shapeLaunch(Step& step) {
        if (m_elements.empty()) {
            m_elements = m_definition.input ? "n" : "items";
        }
        const bool hasImage = std::ranges::count(m_kernel.parameters, Role::Image, &KernelParameter::kind) > 0;
        const auto required = m_kernel.requiredGroupSize;
        const auto dimensions = std::max({m_kernel.dimensions, required[2] > 1 ? 3U : 1U, required[1] > 1 ? 2U : 1U});
        if (dimensions > 1 || hasImage) {
            const auto width = std::to_string(std::max(required[0], 4U));
            addParameter({.name = "width", .value = width, .min = "1"});
            m_height = fmt::format("floor({} / width)", m_elements);
        }
        step.items = dimensions == 1 ? std::vector<Text>{m_elements} : std::vector<Text>{"width", m_height};
        step.items.resize(dimensions, "1");
        if (required[0] != 0) {
            return;
        }
        // A kernel that is not told the length cannot guard a partial group, so its groups must divide the items.
        const bool guards = dimensions == 1 && std::ranges::any_of(m_kernel.parameters, isLength);
        const auto& across = step.items[0].text;
        const auto usual = fmt::format("{} > 1024 ? min(256, device.max_group_size) : 8", across);
        addParameter({.name = "group_size",
                      .value = dimensions == 1 ? "8" : "4",
                      .min = "1",
                      .fit = guards ? usual : fmt::format("gcd({}, {})", across, usual)});
        if (dimensions > 1) {
            step.groupSize = {"group_size", fmt::format("gcd({}, min(group_size, 4))", m_height)};
        }
    }

    void proposeBuffer(const KernelParameter& parameter, Step& step) {
        if (parameter.kind == Role::Image) {
            step.arguments.push_back({parameter.name, {parameter.name, "width", m_height}});
        }
        auto& buffers = m_definition.buffers;
        if ((m_definition.input && m_definition.input->buffer == parameter.name) ||
            std::ranges::find(buffers, parameter.name, &Storage::name) != buffers.end()) {
            return;
        }
        const auto numbers = numbersPerElement(parameter);
        Storage storage{.name = parameter.name};
        storage.data.size = numbers == 1 ? m_elements : fmt::format("{} * {}", numbers, m_elements);
        const auto last = std::find_if(m_kernel.parameters.rbegin(), m_kernel.parameters.rend(), holdsData);
        const bool isThirdOrLater = std::ranges::count_if(m_kernel.parameters, holdsData) > 2;
        if (isOutput(parameter, m_kernel) || (!parameter.readOnly && &*last == &parameter && isThirdOrLater)) {
            storage.fill = "0";
        } else {
            storage.data.pattern = "random";
            storage.data.seed = std::to_string(buffers.size() + 2);
            storage.data.range = {"1", "9"};
        }
        buffers.push_back(std::move(storage));
    }

    void proposeValue(const KernelParameter& parameter, Step& step) {
        const auto& name = parameter.name;
        const auto bind = [&](const std::string& value) { step.arguments.push_back({name, {value}}); };
        if (isLength(parameter)) {
            bind(m_elements);
        } else if (isInteger(parameter) && !m_height.empty() && (name == "w" || mentions(name, {"width", "col"}))) {
            bind("width");
        } else if (isInteger(parameter) && !m_height.empty() && (name == "h" || mentions(name, {"height", "row"}))) {
            bind(m_height);
        } else if (isFloating(parameter.type.scalar)) {
            addParameter({.name = name, .label = name, .kind = Parameter::Kind::Number, .value = "2"});
        } else {
            const auto* value = mentions(name, {"offset", "start", "first"}) ? "0"
                                : mentions(name, {"bin"})                    ? "8"
                                                                             : "1";
            addParameter({.name = name, .label = name, .value = value});
        }
    }

    Definition& m_definition;
    const KernelSignature& m_kernel;
    /// Expressions for the number of elements, and for the rows that they make.
    std::string m_elements;
    std::string m_height;
};

} // namespace

std::vector<Variable> bareParameters(const std::vector<KernelSignature>& kernels) {
    Variable kernel{.name = "kernel", .kind = Parameter::Kind::Text};
    if (!kernels.empty()) {
        kernel.kind = Parameter::Kind::Choice;
        kernel.value = kernels.front().name;
        std::ranges::transform(kernels, std::back_inserter(kernel.choices), &KernelSignature::name);
    }
    return {kernel, {.name = "options", .label = "Build options", .kind = Parameter::Kind::Text}};
}

Definition bareDefinition(const Experiment& experiment, const Settings& settings,
                          const std::vector<KernelSignature>& kernels) {
    const auto setting = [&](const std::string& name) {
        const auto found = settings.parameters.find(name);
        return found == settings.parameters.end() ? "" : std::string(trimBlanks(found->second));
    };
    const auto chosen = setting("kernel").empty() && !kernels.empty() ? kernels.front().name : setting("kernel");
    Definition definition;
    if (!kernels.empty()) {
        definition = propose(kernelNamed(chosen, kernels));
    } else if (!chosen.empty()) {
        definition.steps.push_back({.kernel = chosen});
    }
    for (const auto& source : experiment.sources) {
        definition.sources.push_back({.file = source.path.lexically_proximate(experiment.folder)});
    }
    if (!setting("options").empty()) {
        definition.options.emplace_back(setting("options"));
    }
    return definition;
}

} // namespace spec

spec::Definition propose(const KernelSignature& kernel) {
    spec::Definition definition{.title = kernel.name};
    appendProposal(definition, kernel);
    return definition;
}

void appendProposal(spec::Definition& definition, const KernelSignature& kernel) {
    spec::Proposer(definition, kernel).append();
}

} // namespace lanescope
