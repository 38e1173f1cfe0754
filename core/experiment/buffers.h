#pragma once

#include "core/experiment/expression.h"

namespace lanescope::spec {

/// What is known besides the values of names while buffers and launches are worked out.
struct Context {
    const Definition& definition;
    std::filesystem::path folder;
    const std::vector<KernelSignature>& kernels;
};

/// The numbers that a definition lists, names or generates.
Input inputOf(const Data& data, const std::filesystem::path& folder, const Values& values);

/// The buffer with the user's input, or with the default. The definition must have an input.
Buffer loadUserInput(const Context& context, const Settings& settings, const Values& values, const DeviceInfo& device);

Buffer makeBuffer(const Context& context, const Storage& storage, const Values& values);

} // namespace lanescope::spec
