#include "core/experiment/bare/names.h"

#include "core/data/number_text.h"

#include <algorithm>
#include <set>

namespace lanescope::bare {
namespace {

/// Experiments or their expressions have a use for it.
bool isReserved(const std::string& name) {
    static const std::set<std::string> reserved{"n",      "groups",  "group_size", "group_height", "group_depth",
                                                "kernel", "options", "min",        "max",          "ceil",
                                                "floor",  "log2",    "sqrt",       "gcd"};
    return reserved.contains(name);
}

std::optional<std::size_t> countSet(const LaunchNames& names, const std::string& name) {
    const std::optional<double> number = names.numberSet(name);
    return number >= 1 && number <= 0x1p32 ? std::optional(static_cast<std::size_t>(*number)) : std::nullopt;
}

} // namespace

LaunchNames::LaunchNames(const Guess& guess, const KernelSignature& kernel, const Settings& settings)
    : m_guess(guess), m_kernel(kernel), m_settings(settings) {
    for (std::uint32_t dimension = 0; dimension < guess.axes.size(); ++dimension) {
        const std::string usual = guess.axes.size() == 1 ? "items" : std::array{"width", "height", "depth"}[dimension];
        const auto own = std::ranges::find_if(guess.values, [&](const auto& entry) {
            const ValueGuess& value = entry.second;
            return value.role == Role::Extent && value.dimension == dimension && value.number == 1 &&
                   !isReserved(kernel.parameters.at(entry.first).name);
        });
        if (own != guess.values.end() && (isArgument(usual) || !isSet(usual))) {
            m_extents.push_back(kernel.parameters[own->first].name);
        } else {
            m_extents.push_back(isArgument(usual) ? "launch_" + usual : usual);
        }
    }
}

bool LaunchNames::isArgument(const std::string& name) const {
    return std::ranges::count(m_kernel.parameters, name, &KernelParameter::name) > 0;
}

std::string LaunchNames::ofArgument(std::uint32_t argument) const {
    if (m_guess.axes.size() == 1 && m_guess.input && isSet("width") && !isArgument("width")) {
        const std::vector<Quantity>& factors = m_guess.memories.at(*m_guess.input).length.factors;
        if (std::ranges::count(factors, Quantity{Quantity::Kind::Argument, argument}) > 0) {
            return "width";
        }
    }
    const std::string& name = m_kernel.parameters.at(argument).name;
    return isReserved(name) ? name + "_value" : name;
}

std::string LaunchNames::ofLength(std::uint32_t argument) const {
    return m_kernel.parameters.at(argument).name + "_length";
}

std::string LaunchNames::ofGroup(std::uint32_t dimension) {
    return std::array{"group_size", "group_height", "group_depth"}.at(dimension);
}

std::optional<double> LaunchNames::numberSet(const std::string& name) const {
    if (!isSet(name)) {
        return std::nullopt;
    }
    const auto parsed = parseNumber(ScalarType::Double, trimBlanks(m_settings.parameters.at(name)));
    return parsed.misfit == Misfit::None ? std::optional(parsed.value.toDouble()) : std::nullopt;
}

Guess withChosenValues(Guess guess, const KernelSignature& kernel, const Settings& settings) {
    const Guess original = guess;
    const LaunchNames names(original, kernel, settings);
    for (std::uint32_t dimension = 0; dimension < guess.axes.size() && kernel.requiredGroupSize[0] == 0; ++dimension) {
        if (const auto size = countSet(names, LaunchNames::ofGroup(dimension))) {
            guess.axes[dimension].group = *size;
            guess.keepsGroup = true;
        } else if (dimension == 1 && original.largeGroup == 0 && original.axes[0].group == original.axes[1].group) {
            guess.axes[1].group = guess.axes[0].group;
        }
    }
    for (auto& [argument, value] : guess.values) {
        if (const auto number = names.numberSet(names.ofArgument(argument))) {
            value.isChosen = true;
            value.number = value.role == Role::Fixed || value.role == Role::Channels ? *number : value.number;
        }
    }
    for (auto& [argument, memory] : guess.memories) {
        if (const auto length = countSet(names, names.ofLength(argument))) {
            memory.length = {.times = 0, .extra = *length};
            memory.keepsLength = true;
        }
    }
    return guess;
}

Guess withAllChoices(Guess guess, const KernelSignature& kernel, const Settings& settings) {
    const Guess original = guess;
    const LaunchNames names(original, kernel, settings);
    for (std::uint32_t dimension = 0; dimension < guess.axes.size(); ++dimension) {
        guess.axes[dimension].chosenExtent = countSet(names, names.ofExtent(dimension));
    }
    guess = withChosenValues(std::move(guess), kernel, settings);
    for (auto& [argument, value] : guess.values) {
        if (const auto number = countSet(names, names.ofArgument(argument))) {
            value = {.number = static_cast<double>(*number)};
        }
    }
    return guess;
}

} // namespace lanescope::bare
