#pragma once

#include "core/experiment/definition.h"

namespace lanescope::spec {

/// The parameters that a bare .cl file has before its kernels are known.
std::vector<Variable> bareParameters(const std::vector<KernelSignature>& kernels);

/// A bare .cl file's sources and options, with the proposal for the chosen kernel if any kernels are known.
Definition bareDefinition(const Experiment& experiment, const Settings& settings,
                          const std::vector<KernelSignature>& kernels);

} // namespace lanescope::spec
