#pragma once

#include "core/recording/recording.h"

// A shape that is given here has at least one extent, and covers all of its memory. Its last row may be short.

namespace lanescope {

ArrayShape shapeOf(const Recording& recording, BufferIndex buffer);

/// In numbers of the type `element.scalar` of the object, which need not be its buffer's type.
ArrayShape shapeOf(const Recording& recording, PassIndex pass, ObjectId object);

ArrayShape shapeOfResult(const Recording& recording);

/// What an access of some bytes at an offset touches: "A[5][6]", "pixels[5][6].z". Outside memory that the program
/// indexes as a flat array, it is the index that the program used: "A[64]".
std::string nameCell(const Recording& recording, PassIndex pass, ObjectId object, std::int64_t offset,
                     std::uint32_t bytes);

/// One number of a buffer.
std::string nameCell(const Recording& recording, BufferIndex buffer, std::size_t index);

/// "[5][6]" for one number of an array, and "[5][6][2]" where cells have channels.
std::string subscriptsOf(const ArrayShape& shape, std::size_t index);

/// Several numbers, by ascending index: "[0–7]", or for a block "[2–4][5–7]". Cells that fill no block give their
/// number and the block around them.
std::string listSubscripts(const ArrayShape& shape, std::span<const std::uint64_t> indices);

/// A work-group of a pass, perhaps launched in smaller groups than it had.
struct SampleTrace {
    std::shared_ptr<const Trace> trace;
    NdRange range;
};

/// For a pass that has no trace.
using TraceSupplier = std::function<SampleTrace(PassIndex)>;

/// Gives shapes from the traces to memory for which none is stated, and names the cells in findings and the
/// verdict by them. A pass that has been looked at is not looked at again.
void findShapes(Recording& recording, const TraceSupplier& supply = {});

/// Gives a buffer the user's shape.
void reshape(Recording& recording, BufferIndex buffer, const ArrayShape& shape);

} // namespace lanescope
