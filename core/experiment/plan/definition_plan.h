#pragma once

#include "core/experiment/experiment.h"

namespace lanescope::spec {

/// Plans an experiment file or a bare kernel. `kernels` are those of the program before the input is known.
Plan planDefinition(const Experiment& experiment, const Settings& settings, std::vector<KernelSignature> kernels,
                    const SignatureReader& signaturesOf, const DeviceInfo& device, const PlanRunner& runner);

} // namespace lanescope::spec
