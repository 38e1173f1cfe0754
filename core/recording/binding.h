#pragma once

#include "core/program/plan.h"
#include "core/program/program_map.h"

namespace lanescope {

/// What stands behind a memory object during one pass.
struct Binding {
    /// Set for a pointer or image argument that was given a buffer. Two objects may share one.
    std::optional<BufferIndex> buffer;
    /// Zero for a null pointer, and for the arguments of other kernels.
    std::uint64_t bytes = 0;
    /// The first object that stands for the same memory: itself, unless a buffer is bound twice.
    ObjectId storage;
};

using Bindings = Table<ObjectId, Binding>;

/// One binding for each of the program's memory objects. `bufferBytes` has the size of each buffer.
Bindings bindObjects(const ProgramMap& program, const Pass& pass, const Table<BufferIndex, std::uint64_t>& bufferBytes);
Bindings bindObjects(const ProgramMap& program, const Pass& pass, const Table<BufferIndex, Buffer>& buffers);

/// The first object that a buffer is bound to.
std::optional<ObjectId> objectOf(const Bindings& bindings, BufferIndex buffer);

} // namespace lanescope
