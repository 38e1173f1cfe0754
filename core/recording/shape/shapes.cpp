#include "core/recording/shape/shapes.h"

#include "core/recording/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope {
namespace {

/// Null unless the object is a pointer or image argument of the pass's kernel.
const PassArgument* argumentBehind(const Object& object, const Pass& pass) {
    const bool isBound = object.kind == Object::Kind::Argument && object.function == pass.kernel &&
                         object.parameter < pass.arguments.size();
    return isBound ? &pass.arguments[object.parameter] : nullptr;
}

/// The same rows in numbers of another size. Not known if a row is no whole number of them.
ArrayShape inOtherNumbers(ArrayShape shape, std::size_t fromBytes, std::size_t toBytes) {
    const std::size_t cellBytes = shape.channels * fromBytes;
    if (cellBytes % toBytes == 0) {
        shape.channels = cellBytes / toBytes;
        return shape;
    }
    if (shape.columns() * cellBytes % toBytes != 0) {
        return {};
    }
    shape.extents.back() = shape.columns() * cellBytes / toBytes;
    shape.channels = 1;
    return shape;
}

std::size_t numbersIn(const ValueType& element) {
    return std::max<std::size_t>(element.bytes / sizeOf(element.scalar), 1);
}

ArrayShape declaredShape(const Object& object) {
    const std::size_t kept = std::min(object.extents.size(), ArrayShape::mostExtents);
    return {{object.extents.end() - static_cast<std::ptrdiff_t>(kept), object.extents.end()},
            numbersIn(object.element)};
}

std::uint64_t bytesOf(const Recording& recording, const Object& object, const PassArgument* argument) {
    if (const auto buffer = argument != nullptr ? bufferOf(*argument) : std::nullopt) {
        return recording.plan.buffers[*buffer].length * sizeOf(recording.plan.buffers[*buffer].type);
    }
    const auto* local = std::get_if<LocalArgument>(argument);
    return local != nullptr ? local->bytes : object.bytes;
}

std::string subscriptsOfCell(const ArrayShape& shape, std::size_t cell, std::size_t cells = 1) {
    const auto [slice, row, column] = shape.placeOf(cell);
    const auto last = cells > 1 && column + cells <= shape.columns()
                          ? fmt::format("[{}–{}]", column, column + cells - 1)
                          : fmt::format("[{}]", column);
    return (shape.extents.size() > 2 ? fmt::format("[{}]", slice) : "") +
           (shape.isGrid() ? fmt::format("[{}]", row) : "") + last;
}

} // namespace

ArrayShape shapeOf(const Recording& recording, BufferIndex buffer) {
    const Buffer& planned = recording.plan.buffers[buffer];
    const bool isFound = !planned.shape.isKnown() && buffer < recording.tracedShapes.endKey();
    return (isFound ? recording.tracedShapes[buffer] : planned.shape).covering(planned.length);
}

ArrayShape shapeOf(const Recording& recording, PassIndex pass, ObjectId object) {
    const Object& memory = recording.program->objects[object];
    const PassArgument* argument = argumentBehind(memory, recording.plan.passes[pass]);
    const std::size_t numberBytes = sizeOf(memory.element.scalar);
    ArrayShape shape;
    if (const auto buffer = argument != nullptr ? bufferOf(*argument) : std::nullopt) {
        shape = inOtherNumbers(shapeOf(recording, *buffer), sizeOf(recording.plan.buffers[*buffer].type), numberBytes);
    } else if (memory.extents.size() > 1) {
        shape = declaredShape(memory);
    } else if (const auto& traced = recording.passes[pass].tracedShapes; object < traced.endKey()) {
        shape = traced[object];
    }
    if (!shape.isGrid()) {
        shape = {.channels = numbersIn(memory.element)};
    }
    return shape.covering(bytesOf(recording, memory, argument) / numberBytes);
}

ArrayShape shapeOfResult(const Recording& recording) {
    const auto& place = recording.plan.result;
    const std::size_t length = recording.result.size();
    if (place && place->first == 0 && !place->lengthFrom) {
        if (auto shape = shapeOf(recording, place->buffer).covering(length); shape.size() == length) {
            return shape;
        }
    }
    return {{length}};
}

std::string nameCell(const Recording& recording, PassIndex pass, ObjectId object, std::int64_t offset,
                     std::uint32_t bytes) {
    const Object& memory = recording.program->objects[object];
    const auto size = bytesOf(recording, memory, argumentBehind(memory, recording.plan.passes[pass]));
    const auto start = static_cast<std::uint64_t>(offset);
    const bool isInside = offset >= 0 && start + bytes <= size;
    const ArrayShape shape = isInside && memory.extents.size() < 2 ? shapeOf(recording, pass, object) : ArrayShape();
    if (!shape.isGrid()) {
        return nameCell(memory, offset, bytes);
    }
    const std::size_t elementBytes = std::max(memory.element.bytes, 1U);
    const std::size_t cellBytes = shape.channels * sizeOf(memory.element.scalar);
    std::string name = memory.name + subscriptsOfCell(shape, start / cellBytes, bytes / cellBytes);
    if (cellBytes > elementBytes && bytes < cellBytes) {
        name += fmt::format("[{}]", start % cellBytes / elementBytes);
    }
    return cellBytes % elementBytes == 0 ? name + nameInElement(memory.element, start % elementBytes, bytes) : name;
}

std::string nameCell(const Recording& recording, BufferIndex buffer, std::size_t index) {
    return recording.plan.buffers[buffer].name + subscriptsOf(shapeOf(recording, buffer), index);
}

std::string subscriptsOf(const ArrayShape& shape, std::size_t index) {
    if (!shape.isGrid()) {
        return fmt::format("[{}]", index);
    }
    return subscriptsOfCell(shape, index / shape.channels) +
           (shape.channels > 1 ? fmt::format("[{}]", index % shape.channels) : "");
}

std::string listSubscripts(const ArrayShape& shape, std::span<const std::uint64_t> indices) {
    if (!shape.isGrid()) {
        return fmt::format("[{}]", listNumbers(indices));
    }
    std::array<std::set<std::uint64_t>, 4> axes;
    for (const std::uint64_t index : indices) {
        const auto [slice, row, column] = shape.placeOf(index / shape.channels);
        axes[0].insert(slice);
        axes[1].insert(row);
        axes[2].insert(column);
        axes[3].insert(index % shape.channels);
    }
    std::string subscripts;
    std::size_t block = 1;
    for (std::size_t axis = ArrayShape::mostExtents - shape.extents.size(); axis < axes.size(); ++axis) {
        block *= axes[axis].size();
        if (axis < ArrayShape::mostExtents || axes[axis].size() < shape.channels) {
            subscripts += fmt::format("[{}]", listNumbers(std::vector(axes[axis].begin(), axes[axis].end())));
        }
    }
    return block == indices.size() ? subscripts : fmt::format("{} ({} of these)", subscripts, indices.size());
}

} // namespace lanescope
