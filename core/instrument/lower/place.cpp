#include "core/instrument/lower/place.h"

#include "core/instrument/parse/type_model.h"

#include <fmt/format.h>

namespace lanescope::instrumenter {
namespace {

Site accessSite(const Place& place, bool update) {
    return {.text = place.name, .isVolatile = place.type.isVolatileQualified(), .update = update};
}

/// Each lane of a swizzle is an access of its own, so that the lanes it leaves out neither race nor count as read.
Place laneOf(FunctionWriter& writer, const Place& swizzle, std::size_t position) {
    Place lane = swizzle;
    lane.type = swizzle.type->castAs<clang::VectorType>()->getElementType();
    lane.lanes.clear();
    const auto offset = swizzle.lanes[position] * writer.context().getTypeSizeInChars(lane.type).getQuantity();
    lane.value.code = fmt::format("({} + {})", swizzle.value.code, offset);
    return lane;
}

Value readSwizzle(FunctionWriter& writer, const Place& place, bool update) {
    Value vector{.type = bareType(place.type)};
    std::vector<std::string> lanes;
    for (std::size_t position = 0; position < place.lanes.size(); ++position) {
        const Value lane = readPlace(writer, laneOf(writer, place, position), update);
        const std::uint64_t bytes = writer.context().getTypeSizeInChars(lane.type).getQuantity();
        lanes.push_back(lane.code);
        vector.drawOn(lane, lane.moved(0, bytes, position * bytes));
        if (!writer.isSilent()) {
            writer.dependenceOf(std::get<SiteId>(lane.sources.front())).isLane = true;
        }
    }
    vector.code = fmt::format("(({})({}))", writer.program().deviceType(place.type).name, fmt::join(lanes, ", "));
    return vector;
}

/// The code of a value that comes from memory, where the host may have stored it. See stored_pointers.h.
std::string fromMemory(FunctionWriter& writer, const std::string& variable, clang::QualType type) {
    const std::optional<std::size_t>& slot = writer.program().survey().relocationSlot;
    if (!slot || !type->isPointerType()) {
        return writer.fromStorage(variable, type);
    }
    return fmt::format("((ulong){0} >> 60 == 8 ? ({0} & LONG_MAX) + c->given[{1}] : {0})", variable, *slot);
}

Value readMemory(FunctionWriter& writer, const Place& place, bool update) {
    const DeviceType type = writer.program().deviceType(place.type);
    const DeviceType unit = place.packed ? writer.program().blockType(type.described, 1) : type;
    auto [loaded, site] = writer.load(place.value, unit, accessSite(place, update), place.expression);
    if (place.packed) {
        loaded = writer.reinterpret(loaded, 0, type.described.bytes, type);
    }
    return Value::copyOf(site, fromMemory(writer, loaded, place.type), bareType(place.type));
}

void writeMemory(FunctionWriter& writer, const Place& place, const Value& value, bool update) {
    DeviceType unit = writer.program().deviceType(place.type);
    Value stored = value.becomes(writer.toStorage(value), value.type);
    if (place.packed) {
        const std::string aligned = writer.temporary(unit.storage, unit.isBlock);
        writer.flow().run(fmt::format("{} = {}", aligned, stored.code));
        unit = writer.program().blockType(unit.described, 1);
        stored.code = writer.reinterpret(aligned, 0, unit.described.bytes, unit);
    }
    writer.store(place.value, unit, stored, accessSite(place, update), place.expression);
}

/// Where the field of a pointer variable is kept, or nothing if it has none.
std::string fieldSlotOf(const FunctionWriter& writer, ObjectId variable) {
    const auto& slots = writer.program().survey().fieldSlots;
    const auto slot = slots.find(variable);
    return slot == slots.end() ? "" : fmt::format("c->fields[{}]", slot->second);
}

void keepField(FunctionWriter& writer, ObjectId variable, const Value& pointer) {
    followPointer(writer, variable, pointer);
    if (const std::string slot = fieldSlotOf(writer, variable); !slot.empty()) {
        writer.flow().run(fmt::format("{} = {}", slot, fieldOf(pointer)));
    }
}

/// Kernels that share a helper each bring their own.
Value startOfGivenMemory(const FunctionWriter& writer, const clang::VarDecl& variable) {
    const ProgramWriter& program = writer.program();
    Value start{.type = writer.context().VoidPtrTy};
    for (const auto& [argument, object] : program.survey().arguments) {
        const auto& [kernel, position] = argument;
        const KernelInput input = inputsOf(*kernel).at(position);
        if ((program.isGuarded() || kernel == &program.unguardedKernel()) && input.kind == KernelInput::Kind::Memory &&
            memoryKeyOf(*input.variable) == memoryKeyOf(variable)) {
            start.targets.push_back(object);
        }
    }
    start.code = program.isGuarded()
                     ? fmt::format("c->given[{}]", program.survey().givenSlots.at(memoryKeyOf(variable)))
                     : pointerTo(start.targets.at(0));
    return start;
}

} // namespace

std::string fieldOf(const Value& pointer) {
    return pointer.field.empty() ? "(ls_field)0" : pointer.field;
}

std::string swizzleSuffix(std::span<const std::uint32_t> lanes) {
    return fmt::format(".s{:x}", fmt::join(lanes, ""));
}

void followPointer(FunctionWriter& writer, ObjectId variable, const Value& pointer) {
    if (pointer.type->isPointerType()) {
        writer.program().directAccesses().assign(variable, pointer.targets);
    }
}

Place computedPlace(Value value, const clang::Expr* expression) {
    const clang::QualType type = value.type;
    return {.kind = Place::Kind::Computed, .type = type, .value = std::move(value), .expression = expression};
}

Place partOf(FunctionWriter& writer, Place whole, std::uint64_t offset, clang::QualType type, const clang::Expr* part) {
    if (isStateless(type)) {
        return computedPlace({"0", type}, part);
    }
    if (whole.kind != Place::Kind::Memory) {
        const Value record = writer.settle(readPlace(writer, whole));
        const DeviceType device = writer.program().deviceType(type);
        const std::string copy = writer.reinterpret(record.code, offset, device.described.bytes, device);
        return computedPlace(
            record.part(fromMemory(writer, copy, type), bareType(type), offset, device.described.bytes), part);
    }
    if (offset != 0) {
        whole.value.code = fmt::format("({} + {})", whole.value.code, static_cast<std::int64_t>(offset));
    }
    whole.type = type;
    whole.expression = part;
    whole.name.clear();
    whole.lanes.clear();
    return whole;
}

Place pointee(const Value& pointer, const clang::Expr* expression) {
    return {.type = pointer.type->getPointeeType(), .value = pointer, .expression = expression};
}

Place placeOfVariable(FunctionWriter& writer, const clang::VarDecl& variable, const clang::Expr* expression) {
    if (isStateless(variable.getType())) {
        return computedPlace({"0", variable.getType()}, expression);
    }
    if (isGivenMemory(variable)) {
        return {.type = expression->getType(), .value = startOfGivenMemory(writer, variable), .expression = expression};
    }
    const ObjectId id = writer.program().survey().objectOf(variable);
    const Object& object = writer.program().map().objects[id];
    Place place{.type = heldType(writer.context(), variable.getType()),
                .variable = id,
                .expression = expression,
                .name = object.name};
    if (object.kind == Object::Kind::Variable) {
        place.kind = Place::Kind::Variable;
    } else {
        place.value = {.code = pointerTo(id), .type = writer.context().VoidPtrTy, .targets = {id}};
    }
    if (writer.program().survey().pointedAt.contains(id)) {
        writer.flow().run(fmt::format("LS_LIFE({0}) += LS_LIFE({0}) % 2", id.value));
        place.value.code = fmt::format("({} | LS_LIFE_BITS({}))", place.value.code, id.value);
    }
    return place;
}

Value readPlace(FunctionWriter& writer, const Place& place, bool update) {
    if (place.kind == Place::Kind::Computed) {
        return place.value;
    }
    if (isStateless(place.type)) {
        return {"0", bareType(place.type)};
    }
    if (place.kind == Place::Kind::Variable) {
        Value held = Value::copyOf(place.variable, writer.variable(place.variable, place.type), bareType(place.type));
        held.field = fieldSlotOf(writer, place.variable);
        held.targets = {place.variable};
        return held;
    }
    return place.lanes.empty() ? readMemory(writer, place, update) : readSwizzle(writer, place, update);
}

Value writePlace(FunctionWriter& writer, const Place& place, const Value& value, bool update) {
    if (isStateless(place.type)) {
        return value;
    }
    if (place.kind == Place::Kind::Computed) {
        throw Untraceable({}, "an assignment to a part of a temporary value");
    }
    if (place.kind == Place::Kind::Variable) {
        const std::string name = writer.variable(place.variable, place.type);
        // The field may be worked out from the variable's old value.
        keepField(writer, place.variable, value);
        writer.flow().run(fmt::format("{} = {}", name, value.code));
        writer.traceValue({.kind = SiteKind::Assign, .text = place.name, .variable = place.variable, .update = update},
                          place.expression, value.becomes(name, value.type));
        return readPlace(writer, place);
    }
    Value settled = writer.settle(value);
    if (place.lanes.empty()) {
        writeMemory(writer, place, settled, update);
    }
    for (std::uint32_t position = 0; position < place.lanes.size(); ++position) {
        const Place lane = laneOf(writer, place, position);
        const std::uint64_t bytes = writer.context().getTypeSizeInChars(lane.type).getQuantity();
        writeMemory(writer, lane,
                    settled.part(settled.code + swizzleSuffix({&position, 1}), lane.type, position * bytes, bytes),
                    update);
    }
    return settled;
}

Value passArgument(FunctionWriter& writer, const clang::VarDecl& parameter, const Value& argument,
                   const clang::Expr* at) {
    if (isHandle(parameter.getType()) || isStateless(parameter.getType())) {
        return argument;
    }
    const Place home = placeOfVariable(writer, parameter, at);
    if (home.kind == Place::Kind::Memory) {
        return writePlace(writer, home, argument);
    }
    Value settled = writer.settle(argument);
    keepField(writer, home.variable, settled);
    writer.traceValue({.kind = SiteKind::Assign, .text = home.name, .variable = home.variable}, at, settled);
    return settled;
}

Value logRead(FunctionWriter& writer, ObjectId variable, const Value& held, const clang::Expr* at) {
    const ValueType& type = writer.program().map().objects[variable].element;
    const SiteId site =
        writer.traceMark({.kind = SiteKind::Read, .type = type, .valueSources = {variable}, .variable = variable}, at);
    writer.noteValue(site, Value::copyOf(variable, held.code, held.type));
    Value result = Value::copyOf(site, held.code, held.type);
    result.field = fieldSlotOf(writer, variable);
    result.targets = {variable};
    return result;
}

} // namespace lanescope::instrumenter
