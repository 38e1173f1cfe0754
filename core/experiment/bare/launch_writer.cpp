#include "core/experiment/bare/launch_writer.h"

#include "core/experiment/plan/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace lanescope::bare {
namespace {

using spec::Text;
using spec::Variable;

std::string product(std::size_t number, std::vector<std::string> factors) {
    if (number != 1 || factors.empty()) {
        factors.insert(factors.begin(), std::to_string(number));
    }
    return fmt::format("{}", fmt::join(factors, " * "));
}

std::string quotient(std::string_view rounding, const std::string& dividend, const std::string& divisor) {
    const bool isWord = divisor.find(' ') == std::string::npos;
    return divisor == "1" ? dividend
                          : fmt::format("{}({} / {})", rounding, dividend, isWord ? divisor : "(" + divisor + ")");
}

class LaunchWriter {
public:
    LaunchWriter(spec::Definition& definition, const Guess& guess, const KernelSignature& kernel,
                 const Settings& settings)
        : m_definition(definition), m_guess(guess), m_chosen(withAllChoices(guess, kernel, settings)), m_kernel(kernel),
          m_settings(settings), m_names(guess, kernel, settings), m_isFirst(definition.steps.empty()) {}

    void append() {
        declareFixedValues();
        if (m_isFirst && m_guess.input) {
            declareInput(*m_guess.input);
        } else if (m_definition.input && m_guess.axes.size() == 1) {
            m_texts[{}] = "n";
        }
        for (const auto& [argument, memory] : m_guess.memories) {
            if (const std::string& name = m_kernel.parameters[argument].name;
                argument != m_guess.input && m_settings.buffers.contains(name)) {
                solve(argument, name, fmt::format("{0}.slices * {0}.rows * {0}.columns * {0}.channels", name));
            }
        }
        for (std::uint32_t dimension = 0; dimension < m_guess.axes.size(); ++dimension) {
            textOf({Quantity::Kind::Extent, dimension});
        }
        spec::Step step{.kernel = m_kernel.name};
        shapeLaunch(step);
        for (std::uint32_t argument = 0; argument < m_kernel.parameters.size(); ++argument) {
            bind(argument, step);
        }
        m_definition.steps.push_back(std::move(step));
    }

private:
    void declare(Variable variable) {
        auto& parameters = m_definition.parameters;
        if (std::ranges::find(parameters, variable.name, &Variable::name) == parameters.end()) {
            parameters.push_back(std::move(variable));
        }
    }

    [[nodiscard]] std::string nameOf(Quantity quantity) const {
        return quantity.kind == Quantity::Kind::Extent     ? m_names.ofExtent(quantity.index)
               : quantity.kind == Quantity::Kind::Argument ? m_names.ofArgument(quantity.index)
                                                           : LaunchNames::ofGroup(quantity.index);
    }

    /// As a parameter, which `fit` sets unless the user does.
    const std::string& declareSize(Quantity quantity, const std::string& fit) {
        const std::string name = nameOf(quantity);
        const bool isArgument = std::ranges::count(m_kernel.parameters, name, &KernelParameter::name) > 0;
        declare({.name = name,
                 .label = isArgument        ? name
                          : name == "items" ? "Work-items"
                                            : "",
                 .value = std::to_string(std::max<std::size_t>(m_chosen.valueOf(quantity), 1)),
                 .min = "1",
                 .fit = fit});
        return m_texts[quantity] = name;
    }

    /// What follows from the rest takes no room among the parameters until the user sets it.
    const std::string& derive(Quantity quantity, const std::string& text) {
        return m_names.isSet(nameOf(quantity)) ? declareSize(quantity, text) : m_texts[quantity] = text;
    }

    void declareFixedValues() {
        for (const auto& [argument, value] : m_guess.values) {
            if (value.role == Role::Fixed) {
                const bool isReal = isFloating(m_kernel.parameters[argument].type.scalar);
                const std::string name = m_texts[{Quantity::Kind::Argument, argument}] = m_names.ofArgument(argument);
                declare({.name = name,
                         .label = m_kernel.parameters[argument].name,
                         .kind = isReal ? Parameter::Kind::Number : Parameter::Kind::Integer,
                         .value = spec::numberText(value.number)});
            }
        }
    }

    /// Declares it, if nothing has yet.
    std::string textOf(Quantity quantity) {
        if (m_texts.contains(quantity)) {
            return m_texts[quantity];
        }
        switch (quantity.kind) {
        case Quantity::Kind::Extent:
            return declareSize(quantity, m_guess.axes.size() > 1 ? m_columns : "");
        case Quantity::Kind::GroupSize:
            return declareGroup(quantity);
        case Quantity::Kind::Items:
            return itemsAlong(quantity.index);
        case Quantity::Kind::Groups:
            return m_texts[quantity] = groupsAlong(quantity.index);
        default:
            return declareArgument(quantity);
        }
    }

    std::string extentText(std::uint32_t dimension) { return textOf({Quantity::Kind::Extent, dimension}); }
    std::string groupText(std::uint32_t dimension) { return textOf({Quantity::Kind::GroupSize, dimension}); }
    std::string cellsText() { return m_guess.axes.size() == 1 ? extentText(0) : extentText(0) + " * " + extentText(1); }

    std::string itemsAlong(std::uint32_t dimension) {
        if (m_guess.isFlat) {
            return cellsText();
        }
        const Axis& axis = m_guess.axes[dimension];
        const std::string extent = extentText(dimension);
        return quotient("ceil", axis.sweep == 0 ? extent : fmt::format("min({}, {})", extent, axis.sweep),
                        std::to_string(axis.perItem));
    }

    std::string groupsAlong(std::uint32_t dimension) {
        const Axis& axis = m_guess.axes[dimension];
        return axis.isSingle        ? "1"
               : axis.perGroup != 0 ? quotient("ceil", extentText(dimension), std::to_string(axis.perGroup))
                                    : quotient("ceil", itemsAlong(dimension), groupText(dimension));
    }

    std::string declareArgument(Quantity quantity) {
        const ValueGuess& value = m_guess.values.at(quantity.index);
        const auto times = static_cast<std::size_t>(value.number);
        switch (value.role) {
        case Role::Extent: {
            const std::string extent = extentText(value.dimension);
            return extent == nameOf(quantity) ? extent : derive(quantity, product(times, {extent}));
        }
        case Role::Cells:
            return derive(quantity, cellsText());
        case Role::GroupSize:
            return derive(quantity, product(times, {groupText(value.dimension)}));
        case Role::Groups:
            return derive(quantity, groupsAlong(value.dimension));
        default:
            return declareSize(quantity, value.role == Role::Side && m_guess.axes.size() > 1 ? m_columns : "");
        }
    }

    /// A kernel that is not told the extent cannot guard a partial group, so its groups must divide the items.
    std::string groupFit(std::uint32_t dimension) {
        const Axis& axis = m_guess.axes[dimension];
        const std::string usual = std::to_string(axis.group);
        const std::string items = itemsAlong(dimension);
        if (axis.spansExtent) {
            return fmt::format("min({}, {})", items,
                               m_kernel.declaredLocalBytes > 0 ? std::to_string(m_guess.largeGroup)
                                                               : "device.max_group_size");
        }
        const bool isRow = m_guess.isFlat || m_guess.axes.size() == 1;
        std::string size =
            isRow ? fmt::format("{} > 1024 ? min({}, device.max_group_size) : {}", items, m_guess.largeGroup, usual)
            : m_guess.axes.size() == 2
                ? fmt::format("{} > 128 ? {} : {}", cellsText() + " / 128", m_guess.largeGroup, usual)
                : usual;
        if (axis.isSingle || axis.perGroup != 0 || m_guess.overhangs || (axis.isTold && (isRow || sharesTiles()))) {
            return size;
        }
        return fmt::format("gcd({}, {})",
                           sharesTiles() && !isRow ? fmt::format("gcd({}, {})", items, itemsAlong(1)) : items, size);
    }

    [[nodiscard]] bool sharesTiles() const {
        return std::ranges::any_of(m_kernel.sketch.uses, &sketch::Use::isLocal) && m_guess.axes.size() > 1 &&
               m_guess.axes[0].group == m_guess.axes[1].group;
    }

    std::string declareGroup(Quantity quantity) {
        const std::uint32_t dimension = quantity.index;
        const std::string size = std::to_string(m_guess.axes[dimension].group);
        const bool isFree = m_guess.largeGroup != 0 && m_guess.axes[dimension].group > 1;
        if (m_kernel.requiredGroupSize[0] != 0 || (!m_isFirst && !isFree)) {
            return m_texts[quantity] = size;
        }
        if (dimension == 0) {
            return declareSize(quantity, isFree ? groupFit(0) : "");
        }
        if (dimension == 1 && sharesTiles()) {
            return derive(quantity, groupText(0));
        }
        return derive(quantity, isFree ? groupFit(dimension) : size);
    }

    std::string textOf(const Length& length, std::size_t numbers) {
        std::vector<std::string> factors;
        for (const Quantity factor : length.factors) {
            const std::string text = textOf(factor);
            factors.push_back(text.find('?') == std::string::npos ? text : "(" + text + ")");
        }
        if (length.times == 0 || factors.empty()) {
            return std::to_string((length.times + length.extra) * numbers);
        }
        const std::string whole = product(length.times * numbers, factors);
        return length.extra == 0 ? whole : fmt::format("{} + {}", whole, length.extra * numbers);
    }

    [[nodiscard]] bool hasRole(Quantity quantity, Role role) const {
        return quantity.kind == Quantity::Kind::Argument && m_guess.values.at(quantity.index).role == role;
    }

    /// Fits the extents of a buffer to the user's data, of which `data` names the shape and `count` the numbers.
    void solve(std::uint32_t argument, const std::string& data, std::string count) {
        const MemoryGuess& memory = m_guess.memories.at(argument);
        const std::size_t numbers = numbersPerElement(m_kernel.parameters[argument]);
        std::vector<Quantity> extents;
        std::vector<std::string> known;
        std::vector<std::string> channels;
        std::size_t perCell = 1;
        for (const Quantity factor : memory.length.factors) {
            if (factor.kind == Quantity::Kind::Extent || hasRole(factor, Role::Side)) {
                extents.push_back(factor);
            } else if (factor.kind == Quantity::Kind::Items && memory.length.factors.size() == 1) {
                extents.emplace_back();
                perCell = m_guess.axes[0].perItem;
            } else if (hasRole(factor, Role::Channels)) {
                const std::string fit = fmt::format("{0}.dimensions > 1 ? {0}.channels : {1}", data, nameOf(factor));
                channels = {known.emplace_back(m_texts.contains(factor) ? m_texts[factor] : declareSize(factor, fit))};
            } else {
                known.push_back(std::to_string(std::max<std::size_t>(m_chosen.valueOf(factor), 1)));
            }
        }
        // Data that is as long as a length that the kernel is told gives that length, however it is walked.
        if (memory.length.factors.empty() && m_guess.axes.size() == 1 && m_guess.axes[0].isTold &&
            m_guess.valueOf(memory.length) == m_guess.extent(0) && !m_texts.contains({})) {
            derive({}, quotient("floor", count, std::to_string(numbers)));
            return;
        }
        if (data == "input" && memory.length.extra != 0 && !hasUserData()) {
            count = fmt::format("max(n - {}, 0)", memory.length.extra * numbers);
        }
        const std::string cells = product(
            perCell,
            {quotient("floor", count, product(std::max<std::size_t>(memory.length.times, 1) * numbers, known))});
        const std::string columns = quotient("floor", fmt::format("{0}.columns * {0}.channels", data),
                                             product(numbers * memory.channels, channels));
        if (extents.size() > 1) {
            solveGrid(extents, data, cells, columns);
        } else if (!extents.empty() && !m_texts.contains(extents[0])) {
            m_guess.axes.size() == 1 && extents[0].kind == Quantity::Kind::Extent ? derive(extents[0], cells)
                                                                                  : declareSize(extents[0], cells);
        }
    }

    void solveGrid(const std::vector<Quantity>& extents, const std::string& data, const std::string& cells,
                   const std::string& columns) {
        const Quantity across = extents.back();
        const bool isSquare = extents.front() == across;
        const bool isLikeOwn = hasUserData() || m_chosen.valueOf(across) == m_chosen.valueOf(extents.front());
        const std::string flat = extents.size() > 2 ? fmt::format("floor(({} + 0.5)^(1 / {}))", cells, extents.size())
                                 : isSquare         ? fmt::format("floor(sqrt({}))", cells)
                                                    : fmt::format("squarest_factor({})", cells);
        if (!m_texts.contains(across)) {
            const bool keepsOwn = !isLikeOwn || (extents.size() > 2 && !hasUserData());
            declareSize(across,
                        fmt::format("{}.dimensions > 1 ? {} : {}", data, columns, keepsOwn ? nameOf(across) : flat));
        }
        m_columns = m_columns.empty() ? m_texts[across] : m_columns;
        std::vector<std::string> inner{m_texts[across]};
        for (std::size_t place = extents.size() - 1; place-- > 1;) {
            const std::string fit = fmt::format("{0}.dimensions > 2 ? {0}.rows : {1}", data,
                                                hasUserData() ? inner.front() : nameOf(extents[place]));
            inner.push_back(m_texts.contains(extents[place]) ? m_texts[extents[place]]
                                                             : declareSize(extents[place], fit));
        }
        if (!m_texts.contains(extents.front())) {
            declareSize(extents.front(), quotient("floor", cells, product(1, inner)));
        } else if (isSquare && extents.size() == 2 && hasUserData()) {
            m_definition.limits.push_back(
                {.require = fmt::format("{0}.dimensions < 2 || {0}.rows == {1}", data, columns),
                 .message = fmt::format("The kernel takes a square matrix, and this one has {{{0}.rows}} rows of "
                                        "{{{0}.columns}}.",
                                        data)});
        }
    }

    [[nodiscard]] bool hasUserData() const { return m_settings.input || !m_settings.buffers.empty(); }

    spec::Data dataOf(std::uint32_t argument) {
        const MemoryGuess& memory = m_guess.memories.at(argument);
        spec::Data data{.pattern = std::string(lanescope::nameOf(patternOf(memory.contents)))};
        const auto [lowest, highest] = memory.contents == Contents::Numbers ? std::pair(memory.lowest, memory.highest)
                                       : memory.contents == Contents::Counts
                                           ? std::pair<std::int64_t, std::int64_t>(2, 4)
                                           : std::pair<std::int64_t, std::int64_t>(0, 1);
        data.range = {std::to_string(lowest), std::to_string(highest)};
        return data;
    }

    void declareInput(std::uint32_t argument) {
        const KernelParameter& parameter = m_kernel.parameters[argument];
        const MemoryGuess& memory = m_guess.memories.at(argument);
        solve(argument, "input", "n");
        spec::Data data = dataOf(argument);
        data.pattern = data.pattern.text == "random" ? Text() : data.pattern;
        data.size = std::to_string(m_chosen.valueOf(memory.length) * numbersPerElement(parameter));
        data.channels = memory.channels > 1 && numbersPerElement(parameter) == 1 ? std::to_string(memory.channels) : "";
        for (const Quantity factor : memory.length.factors) {
            data.channels = hasRole(factor, Role::Channels) ? nameOf(factor) : data.channels;
        }
        m_definition.input = {parameter.name, std::move(data)};
    }

    void shapeLaunch(spec::Step& step) {
        const std::size_t dimensions = m_guess.isFlat ? 1 : m_guess.axes.size();
        const bool countsItems =
            std::ranges::all_of(m_guess.axes, [](const Axis& axis) { return axis.perGroup == 0 && !axis.isSingle; });
        for (std::uint32_t dimension = 0; dimension < dimensions; ++dimension) {
            step.groupSize.emplace_back(groupText(dimension));
            (countsItems ? step.items : step.groups)
                .emplace_back(countsItems ? itemsAlong(dimension) : groupsAlong(dimension));
        }
        if (m_kernel.requiredGroupSize[0] != 0 || step.groupSize == std::vector<Text>{"group_size"}) {
            step.groupSize.clear();
        }
    }

    void declareBuffer(std::uint32_t argument) {
        const KernelParameter& parameter = m_kernel.parameters[argument];
        const MemoryGuess& memory = m_guess.memories.at(argument);
        auto& buffers = m_definition.buffers;
        if (!parameter.initial.empty() || (m_definition.input && m_definition.input->buffer == parameter.name) ||
            std::ranges::find(buffers, parameter.name, &spec::Storage::name) != buffers.end()) {
            return;
        }
        spec::Storage storage{.name = parameter.name};
        if (memory.contents == Contents::Zeros ||
            (memory.contents == Contents::Offsets && parameter.type.fields.empty())) {
            storage.fill = "0";
            storage.step = memory.contents == Contents::Offsets ? "2" : "";
        } else {
            storage.data = dataOf(argument);
            storage.data.seed = std::to_string(argument + 2);
            if (memory.holdsIndices && memory.contents == Contents::Numbers && hasUserData()) {
                storage.data.range[1] = fmt::format("max(0, min({}, {} - 1))", memory.highest, extentText(0));
            }
        }
        storage.data.size = parameter.declaredBytes != 0
                                ? std::to_string(parameter.declaredBytes / sizeOf(parameter.type.scalar))
                                : textOf(memory.length, numbersPerElement(parameter));
        buffers.push_back(std::move(storage));
    }

    void bind(std::uint32_t argument, spec::Step& step) {
        using enum KernelParameter::Kind;
        const KernelParameter& parameter = m_kernel.parameters[argument];
        if (parameter.kind == Value) {
            if (const std::string text = textOf({Quantity::Kind::Argument, argument}); text != parameter.name) {
                step.arguments.push_back({parameter.name, {text}});
            }
        } else if (parameter.kind == Local) {
            const Length& length = m_guess.memories.at(argument).length;
            declare({.name = m_names.ofLength(argument),
                     .label = parameter.name + " length",
                     .value = std::to_string(std::max<std::size_t>(m_chosen.valueOf(length), 1)),
                     .min = "1",
                     .fit = textOf(length, 1)});
            step.arguments.push_back({parameter.name, {m_names.ofLength(argument)}});
        } else if (parameter.kind != Sampler) {
            declareBuffer(argument);
        }
        if (parameter.kind == Image) {
            step.arguments.push_back({parameter.name, {parameter.name, extentText(0), extentText(1)}});
        }
    }

    spec::Definition& m_definition;
    const Guess& m_guess;
    /// For the numbers that the defaults have.
    Guess m_chosen;
    const KernelSignature& m_kernel;
    const Settings& m_settings;
    LaunchNames m_names;
    bool m_isFirst;
    std::map<Quantity, std::string> m_texts;
    /// The columns of the input, which the extents follow that it does not give.
    std::string m_columns;
};

} // namespace

std::size_t numbersPerElement(const KernelParameter& parameter) {
    const auto numbers = parameter.type.bytes / sizeOf(parameter.type.scalar);
    return std::max<std::size_t>(numbers, 1);
}

Pattern patternOf(Contents contents) {
    return contents >= Contents::Offsets ? Pattern::Ramp : Pattern::Random;
}

void appendLaunch(spec::Definition& definition, const Guess& guess, const KernelSignature& kernel,
                  const Settings& settings) {
    LaunchWriter(definition, guess, kernel, settings).append();
}

} // namespace lanescope::bare
