#pragma once

#include "core/experiment/plan/expression.h"

namespace lanescope::spec {

/// The numbers and the buffers that a step can name.
struct Names {
    Values values;
    std::map<std::string, BufferIndex> buffers;

    /// Throws InputError if there is no such buffer.
    [[nodiscard]] BufferIndex buffer(const Text& name) const;
};

/// Throws InputError, listing the kernels there are.
const KernelSignature& kernelNamed(const Text& name, const std::vector<KernelSignature>& kernels);

NdRange rangeOf(const Step& step, const KernelSignature& kernel, const Values& values);

/// The last buffer that a pass can write, if there is one.
std::optional<BufferIndex> lastWritable(const Pass& pass, const KernelSignature& kernel);

} // namespace lanescope::spec
