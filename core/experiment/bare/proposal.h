#pragma once

#include "core/experiment/bare/guess.h"
#include "core/experiment/definition.h"

namespace lanescope::bare {

/// The parameters that a bare .cl file has before its kernels are known.
std::vector<spec::Variable> fileParameters(const std::vector<KernelSignature>& kernels);

/// The one that the settings name, or else the first that is no helper of another. Throws InputError.
const KernelSignature& chosenKernel(const Settings& settings, const std::vector<KernelSignature>& kernels);

/// The experiment's own guess if that still suits the kernel, or else the first.
Guess guessFor(const Experiment& experiment, const Settings& settings, const KernelSignature& kernel);

/// A bare .cl file's sources and options, with the launch of the chosen kernel if any kernels are known.
spec::Definition definitionOfFile(const Experiment& experiment, const Settings& settings,
                                  const std::vector<KernelSignature>& kernels);

/// The user counts generated structs as structs and an experiment counts their numbers, and a kernel that searches
/// its input or scatters by it is not given a random one. Other experiments' settings stay as they are.
Settings suitedSettings(const Experiment& experiment, Settings settings, const std::vector<KernelSignature>& kernels);

/// The input that a bare kernel gets until the user chooses, counted as the user does. Nothing if it takes none.
std::optional<Input> ownInput(const Experiment& experiment, const Settings& settings,
                              const std::vector<KernelSignature>& kernels);

} // namespace lanescope::bare
