#pragma once

#include "core/experiment/plan/launch.h"

namespace lanescope::spec {

/// Gives each parameter what the step binds to it, or else whatever has the same name.
std::vector<PassArgument> argumentsOf(const Step& step, const KernelSignature& kernel, const NdRange& range,
                                      const Names& names, Table<BufferIndex, Buffer>& buffers);

/// A number or a vector is its own only field.
std::vector<Field> fieldsOf(const ValueType& type);

// What `args` must say for a kernel to get exactly these bytes, or this many of local memory.

std::vector<Text> textsOfValue(const ValueType& type, std::span<const std::byte> bytes);
Text textOfLocalMemory(const ValueType& element, std::size_t bytes);

} // namespace lanescope::spec
