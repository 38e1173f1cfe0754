#pragma once

#include "core/experiment/bare/guess.h"
#include "core/experiment/experiment.h"

namespace lanescope::bare {

/// The names by which the user sets the parts of a launch. Where the settings use a synonym, that is the name.
class LaunchNames {
public:
    LaunchNames(const Guess& guess, const KernelSignature& kernel, const Settings& settings);

    [[nodiscard]] const std::string& ofExtent(std::uint32_t dimension) const { return m_extents.at(dimension); }
    [[nodiscard]] std::string ofArgument(std::uint32_t argument) const;
    /// Of a local pointer's length.
    [[nodiscard]] std::string ofLength(std::uint32_t argument) const;
    [[nodiscard]] static std::string ofGroup(std::uint32_t dimension);
    [[nodiscard]] bool isSet(const std::string& name) const { return m_settings.parameters.contains(name); }
    /// Nothing if it is not set, or is no number. Planning refuses the latter.
    [[nodiscard]] std::optional<double> numberSet(const std::string& name) const;

private:
    [[nodiscard]] bool isArgument(const std::string& name) const;

    const Guess& m_guess;
    const KernelSignature& m_kernel;
    const Settings& m_settings;
    std::vector<std::string> m_extents;
};

/// With the groups, the lengths of local memory and the values that the user has set, but not the extents.
Guess withChosenValues(Guess guess, const KernelSignature& kernel, const Settings& settings);

/// With the extents too.
Guess withAllChoices(Guess guess, const KernelSignature& kernel, const Settings& settings);

} // namespace lanescope::bare
