// How Evaluator reads what its expressions reach.
#include "core/analysis/debug/evaluator.h"
#include "core/recording/shape/shapes.h"

#include <fmt/format.h>

namespace lanescope::debug {
namespace {

constexpr std::int64_t mostElementsListed = 16;

/// The memory that a kernel's parameter was given, if a variable is such a parameter.
std::optional<ObjectId> argumentBehind(const ProgramMap& program, const Object& variable) {
    for (ObjectId id; id.value < program.memoryObjects; ++id) {
        const Object& object = program.objects[id];
        if (object.kind == Object::Kind::Argument && object.location == variable.location &&
            object.name == variable.name) {
            return id;
        }
    }
    return std::nullopt;
}

} // namespace

std::string Evaluator::nameOfCell(const Reference& place) const {
    if (const ObjectId* object = std::get_if<ObjectId>(&place.memory)) {
        return *object >= m_memory->bindings().endKey()
                   ? m_recording.program->objects[*object].name
                   : nameCell(m_recording, m_position.pass, *object, place.offset, place.elementBytes());
    }
    const Buffer& buffer = m_recording.plan.buffers[std::get<BufferIndex>(place.memory)];
    return fmt::format("{}[{}]", buffer.name, place.offset / static_cast<std::int64_t>(sizeOf(buffer.type)));
}

std::uint64_t Evaluator::bytesIn(const Reference& place) const {
    if (const ObjectId* object = std::get_if<ObjectId>(&place.memory)) {
        return *object < m_memory->bindings().endKey() ? m_memory->bindings()[*object].bytes
                                                       : m_recording.program->objects[*object].element.bytes;
    }
    const Buffer& buffer = m_recording.plan.buffers[std::get<BufferIndex>(place.memory)];
    return buffer.length * sizeOf(buffer.type);
}

Operand Evaluator::load(const Reference& place, ScalarType type) const {
    const auto offset = static_cast<std::uint64_t>(place.offset);
    const ObjectId* object = std::get_if<ObjectId>(&place.memory);
    if (offset >= bytesIn(place)) {
        return Unknown{nameOfCell(place) + " is out of bounds"};
    }
    const CellContent content =
        object != nullptr ? m_memory->at({*object, offset, m_place.group, m_place.item}, type, m_position.step)
                          : m_memory->at(std::get<BufferIndex>(place.memory), offset / sizeOf(type), m_position.step);
    if (content.value) {
        return *content.value;
    }
    const bool isBuiltIn = object != nullptr && m_recording.program->objects[*object].kind == Object::Kind::Declared &&
                           m_recording.program->objects[*object].space <= Space::Constant;
    return Unknown{nameOfCell(place) + (isBuiltIn ? " is not recorded" : " has no value yet")};
}

Operand Evaluator::followed(Operand operand) const {
    const Reference* place = std::get_if<Reference>(&operand);
    if (place == nullptr || place->isPointer || place->type == nullptr ||
        place->type->shape != ValueType::Shape::Pointer) {
        return operand;
    }
    // A parameter that the kernel has not moved is in no log.
    const ProgramMap& program = *m_recording.program;
    const ObjectId variable = std::get<ObjectId>(place->memory);
    if (const std::optional<ObjectId> argument = argumentBehind(program, program.objects[variable]);
        argument &&
        !m_memory->at({variable, 0, m_place.group, m_place.item}, ScalarType::ULong, m_position.step).value) {
        return Reference{.memory = *argument, .isPointer = true}.of(program.objects[*argument].element);
    }
    Operand logged = load(*place, ScalarType::ULong);
    const Scalar* pointer = std::get_if<Scalar>(&logged);
    return pointer == nullptr ? logged : pointerIn(program, *place->type, pointer->bits);
}

Operand Evaluator::asNumber(const Operand& operand) const {
    const Reference* place = std::get_if<Reference>(&operand);
    if (place == nullptr) {
        return operand;
    }
    if (place->isPointer || (place->type != nullptr && place->type->shape == ValueType::Shape::Pointer)) {
        return Unknown{"an array or a pointer needs an index"};
    }
    if (place->type != nullptr || place->lanes > 1) {
        return Unknown{place->type != nullptr ? "a struct needs a field" : "a vector needs a lane, such as .x"};
    }
    return load(*place, place->scalar);
}

/// An array gives its first elements, with a dot for each that has no value.
Reading Evaluator::describe(const Reference& value) const {
    std::vector<std::string> parts;
    std::optional<Reading> firstUnknown;
    bool isKnown = false;
    const auto add = [&](const std::string& label, const Operand& part) {
        const Reference* place = std::get_if<Reference>(&part);
        const Reading reading = place != nullptr ? describe(*place) : Reading{std::get<Unknown>(part).why};
        parts.push_back(label + (reading.isKnown ? reading.text : "·"));
        isKnown = isKnown || reading.isKnown;
        firstUnknown = firstUnknown || reading.isKnown ? firstUnknown : reading;
    };
    if (value.isPointer) {
        const auto room = static_cast<std::int64_t>(bytesIn(value)) - value.offset;
        const std::int64_t count = value.length != 0 ? value.length : room / std::max(value.elementBytes(), 1U);
        for (std::int64_t index = 0; index < std::min(count, mostElementsListed); ++index) {
            add("", elementOf(value, index));
        }
        if (count > mostElementsListed) {
            parts.emplace_back("…");
        }
    } else if (value.type != nullptr && value.type->shape == ValueType::Shape::Record) {
        for (const Field& field : value.type->fields) {
            if (field.name.starts_with(value.fieldPath)) {
                const std::string name = field.name.substr(value.fieldPath.size());
                add(name + " = ", memberOf(value, name));
            }
        }
    } else if (value.type != nullptr) {
        const Operand target = followed(value);
        const Reference* pointer = std::get_if<Reference>(&target);
        return pointer == nullptr   ? Reading{std::get<Unknown>(target).why}
               : pointer->isPointer ? Reading{"&" + nameOfCell(*pointer), true}
                                    : Reading{value.type->spelling + " has no value to show"};
    } else if (value.lanes > 1) {
        for (std::uint32_t lane = 0; lane < value.lanes; ++lane) {
            add("", elementOf(value, lane));
        }
    } else {
        const Operand number = load(value, value.scalar);
        const Scalar* scalar = std::get_if<Scalar>(&number);
        return scalar != nullptr ? Reading{scalar->toString(), true} : Reading{std::get<Unknown>(number).why};
    }
    if (!isKnown) {
        return firstUnknown.value_or(Reading{"it is empty"});
    }
    const std::string list = fmt::format("{}", fmt::join(parts, ", "));
    return {!value.isPointer && value.type == nullptr ? "(" + list + ")" : "{" + list + "}", true};
}

Reading Evaluator::read(const Formula& formula) const {
    const Operand operand = followed(evaluate(formula));
    if (const Reference* place = std::get_if<Reference>(&operand)) {
        return describe(*place);
    }
    const Scalar* number = std::get_if<Scalar>(&operand);
    return number != nullptr ? Reading{number->toString(), true} : Reading{std::get<Unknown>(operand).why};
}

} // namespace lanescope::debug
