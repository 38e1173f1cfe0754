#pragma once

#include "core/program/signature.h"

#include <optional>

// A CUDA host may pass a pointer into the middle of an allocation, where OpenCL passes a whole buffer.

namespace lanescope {

/// With it, a kernel has a further parameter for each pointer, after all others: how many bytes in it points.
inline constexpr auto pointerOffsetsOption = "-DLANESCOPE_POINTER_OFFSETS";

/// The position of that parameter, for the pointer at `position`.
inline std::optional<std::uint32_t> offsetParameterOf(const KernelSignature& kernel, std::uint32_t position) {
    const KernelParameter& pointer = kernel.parameters.at(position);
    if (kernel.entry.empty() || pointer.kind != KernelParameter::Kind::Buffer) {
        return std::nullopt;
    }
    for (std::uint32_t later = position + 1; later < kernel.parameters.size(); ++later) {
        const KernelParameter& other = kernel.parameters[later];
        if (other.kind == KernelParameter::Kind::Value && other.position == pointer.position &&
            other.offset == pointer.offset && other.symbol == pointer.symbol) {
            return later;
        }
    }
    return std::nullopt;
}

} // namespace lanescope
