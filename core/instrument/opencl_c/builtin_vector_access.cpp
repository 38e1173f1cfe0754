#include "core/instrument/opencl_c/builtins.h"
#include "core/instrument/parse/type_model.h"

#include <fmt/format.h>

namespace lanescope::instrumenter {
namespace {

/// The elements that a vloadN or vstoreN moves, as one block, and where they are.
struct VectorSpan {
    DeviceType block;
    Value address;
};

VectorSpan spanOf(FunctionWriter& writer, const BuiltinCall& call, clang::QualType vectorType) {
    const Value& pointer = call.arguments.back();
    const Value& index = call.arguments[call.arguments.size() - 2];
    ValueType moved = describeType(writer.context(), pointer.type->getPointeeType());
    const std::uint32_t elementBytes = moved.bytes;
    moved.lanes = describeType(writer.context(), vectorType).lanes;
    moved.bytes = moved.lanes * elementBytes;
    moved.spelling = numberTypeName(moved.scalar, moved.lanes);

    // The aligned forms lay three halves out as four.
    const bool aligned = call.name.find("a_half") != std::string::npos;
    const std::uint32_t stride = aligned && moved.lanes == 3 ? 4 * elementBytes : moved.bytes;
    const std::uint32_t alignment = aligned ? stride : elementBytes;
    return {writer.program().blockType(moved, alignment), writer.advance(pointer, index, stride)};
}

clang::QualType typeInMemory(const FunctionWriter& writer, clang::QualType type, bool asHalves) {
    const auto* vector = type->getAs<clang::VectorType>();
    return asHalves && vector != nullptr
               ? writer.context().getExtVectorType(writer.context().UnsignedShortTy, vector->getNumElements())
               : type;
}

Value lowerVectorLoad(FunctionWriter& writer, const BuiltinCall& call, bool widensHalves) {
    const VectorSpan span = spanOf(writer, call, call.type());
    const auto [block, site] = writer.load(span.address, span.block, {}, &call.expression);
    DeviceType vector = writer.program().deviceType(call.type());
    if (widensHalves) {
        vector.storage = numberTypeName(ScalarType::UShort, vector.described.lanes);
    }
    const std::string bits = writer.reinterpret(block, 0, span.block.described.bytes, vector);
    const std::string code =
        widensHalves ? fmt::format("{}({})", writer.program().halfHelper("from", vector.lanesSuffix()), bits)
                     : writer.fromStorage(bits, call.type());
    const Value loaded = Value::copyOf(site, code, typeInMemory(writer, call.type(), widensHalves));
    Value result{code, call.type()};
    result.drawOn(loaded, loaded.laneByLane(writer.context(), call.type()));
    return result;
}

Value lowerVectorStore(FunctionWriter& writer, const BuiltinCall& call, bool narrowsToHalves) {
    const Value& data = call.arguments[0];
    const VectorSpan span = spanOf(writer, call, data.type);
    const DeviceType vector = writer.program().deviceType(data.type);
    const std::string bits =
        writer.temporary(narrowsToHalves ? numberTypeName(ScalarType::UShort, vector.described.lanes) : vector.storage);
    writer.flow().run(narrowsToHalves ? fmt::format("{}({}, 0, (private half*)&{})", call.name, data.code, bits)
                                      : fmt::format("{} = {}", bits, writer.toStorage(data)));
    const std::string block = writer.reinterpret(bits, 0, span.block.described.bytes, span.block);
    Value stored{.code = block, .type = typeInMemory(writer, data.type, narrowsToHalves), .operation = data.operation};
    stored.drawOn(data, data.laneByLane(writer.context(), stored.type));
    writer.store(span.address, span.block, stored, {}, &call.expression);
    return {.type = call.type()};
}

} // namespace

std::optional<Value> lowerVectorAccess(FunctionWriter& writer, const BuiltinCall& call) {
    const bool halves = call.name.find("_half") != std::string::npos;
    if (call.name.starts_with("vload")) {
        return lowerVectorLoad(writer, call, halves);
    }
    if (call.name.starts_with("vstore")) {
        return lowerVectorStore(writer, call, halves);
    }
    return std::nullopt;
}

} // namespace lanescope::instrumenter
