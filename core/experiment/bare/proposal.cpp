#include "core/experiment/bare/proposal.h"

#include "core/data/number_text.h"
#include "core/experiment/authoring.h"
#include "core/experiment/bare/argument_meaning.h"
#include "core/experiment/bare/image_formats.h"
#include "core/experiment/plan/launch.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope {
namespace spec {
namespace {

using Role = KernelParameter::Kind;

constexpr std::size_t proposedItems = 16;

/// How many numbers one element takes, padding included.
std::size_t numbersPerElement(const KernelParameter& parameter) {
    const auto numbers = parameter.type.bytes / sizeOf(parameter.type.scalar);
    return std::max<std::size_t>(numbers, 1);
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
            } else if (parameter.kind == Role::Local) {
                proposeLocalMemory(parameter, step);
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

    [[nodiscard]] bool takes(Meaning meaning) const {
        return std::ranges::any_of(m_kernel.parameters, [&](const KernelParameter& parameter) {
            return meaningOf(parameter, m_kernel) == meaning;
        });
    }

    void chooseInput() {
        const auto& required = m_kernel.requiredGroupSize;
        const std::size_t tile = tileSide(m_kernel);
        // Two tiles a side show how a kernel moves from one to the next.
        const auto items = required[0] == 0
                               ? std::max(proposedItems, 4 * tile * tile)
                               : std::max(proposedItems, std::size_t{required[0]} * required[1] * required[2]);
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
        if (dimensions > 1 || hasImage || takes(Meaning::Side) || takes(Meaning::Columns) || takes(Meaning::Rows)) {
            shapeMatrix();
        }
        step.items = dimensions == 1 ? std::vector<Text>{worksByRow() ? m_height : m_elements}
                                     : std::vector<Text>{"width", m_height};
        step.items.resize(dimensions, "1");
        if (required[0] == 0) {
            shapeGroups(step);
        }
    }

    void shapeMatrix() {
        const auto required = m_kernel.requiredGroupSize[0];
        const bool isSquare = takes(Meaning::Side) || tileSide(m_kernel) != 0;
        const bool takesImage =
            m_definition.input && std::ranges::count(m_kernel.parameters, Role::Image, &KernelParameter::kind) > 0;
        const std::string flat = isSquare && required == 0 ? fmt::format("floor(sqrt({}))", m_elements) : "";
        addParameter(
            {.name = "width",
             .value = std::to_string(std::max(required, 4U)),
             .min = "1",
             .fit = takesImage ? "input.dimensions > 1 ? input.columns : " + (flat.empty() ? "width" : flat) : flat});
        m_height = takes(Meaning::Side) ? "width" : fmt::format("floor({} / width)", m_elements);
    }

    /// A 1-D kernel that makes a vector, or a product, from a matrix has a work-item for each row.
    [[nodiscard]] bool worksByRow() const {
        return (takes(Meaning::Side) || takes(Meaning::Rows)) &&
               std::ranges::count_if(m_kernel.parameters, holdsData) > 2;
    }

    void shapeGroups(Step& step) {
        const bool isFlat = step.items.size() == 1;
        const auto& across = step.items[0].text;
        const auto tile = tileSide(m_kernel);
        const auto usual =
            tile != 0 ? std::to_string(tile) : fmt::format("{} > 1024 ? min(256, device.max_group_size) : 8", across);
        // A kernel that is not told the length cannot guard a partial group, so its groups must divide the items.
        const bool guards = isFlat && takes(Meaning::Length);
        addParameter({.name = "group_size",
                      .value = isFlat ? "8" : "4",
                      .min = "1",
                      .fit = guards || tile != 0 ? usual : fmt::format("gcd({}, {})", across, usual)});
        if (!isFlat) {
            // Groups that share local memory are square, as their tiles are.
            const bool shares =
                tile != 0 || std::ranges::count(m_kernel.parameters, Role::Local, &KernelParameter::kind) > 0;
            step.groupSize = {"group_size",
                              shares ? "group_size" : fmt::format("gcd({}, min(group_size, 4))", m_height)};
        }
    }

    /// One element for each work-item is only the commonest need: a halo or a second copy takes more.
    void proposeLocalMemory(const KernelParameter& parameter, Step& step) {
        const auto& required = m_kernel.requiredGroupSize;
        const auto name = parameter.name + "_length";
        addParameter({.name = name,
                      .label = parameter.name + " length",
                      .value = "8",
                      .min = "1",
                      .fit = required[0] != 0         ? std::to_string(required[0] * required[1] * required[2])
                             : step.groupSize.empty() ? "group_size"
                                                      : "group_size^2"});
        step.arguments.push_back({parameter.name, {name}});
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
        switch (meaningOf(parameter, m_kernel)) {
        case Meaning::Length:
            return bind(m_elements);
        case Meaning::Columns:
        case Meaning::Side:
            return bind("width");
        case Meaning::Rows:
            return bind(m_height);
        case Meaning::Other:
            addParameter(
                {.name = name,
                 .label = name,
                 .kind = isFloating(parameter.type.scalar) ? Parameter::Kind::Number : Parameter::Kind::Integer,
                 .value = usualValue(parameter)});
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
    Variable kernel{.name = "kernel", .label = "Launch", .kind = Parameter::Kind::Text};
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
        const KernelSignature kernel = withImageChannels(kernelNamed(chosen, kernels), settings);
        definition.title = kernel.name;
        Proposer(definition, kernel).append();
        offerImageFormats(definition, kernel, settings);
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
