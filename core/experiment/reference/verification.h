#pragma once

#include "core/experiment/experiment.h"

namespace lanescope {

/// Runs a plan on the device and gives its result, for a reference that is itself a kernel.
using ReferenceRunner = std::function<Array(const Plan&)>;

/// Other values for buffers to start with.
using Replacements = std::map<BufferIndex, Array>;

Plan withReplacements(Plan plan, const Replacements& replacements);

/// What verifying may ask of the device. All but the first may be left out. A rerun that fails gives nothing.
struct DeviceRuns {
    ReferenceRunner reference;
    /// Runs the kernels whose result is being judged once more.
    std::function<std::optional<Array>(const Replacements&)> kernelsAgain = [](const Replacements&) {
        return std::nullopt;
    };
    std::function<std::optional<Array>(const Plan&)> referenceAgain = [](const Plan&) { return std::nullopt; };
    /// What the run that is judged has shown.
    ArrayShape resultShape;
    bool leavesInputsUnread = false;
};

/// Compares a result with the experiment's reference, if it names one. Where rounding could hide a lost input, the
/// kernels run again on inputs that would show it.
std::optional<Verdict> verify(const Experiment& experiment, const std::vector<KernelSignature>& kernels,
                              const Plan& plan, const Array& result, const DeviceRuns& runs);

/// The microseconds that a plain loop on one core of the host takes to compute the experiment's reference, if that
/// is a whole reduction or scan, a compaction or a histogram. A compaction's loop is told which values to keep.
std::optional<double> timeSerially(const Experiment& experiment, const std::vector<KernelSignature>& kernels,
                                   const Plan& plan, const ReferenceRunner& runReference);

} // namespace lanescope
