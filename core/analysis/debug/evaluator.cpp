#include "core/analysis/debug/evaluator.h"

#include "core/analysis/debug/arithmetic.h"
#include "core/recording/shape/shapes.h"

#include <fmt/core.h>

namespace lanescope::debug {
namespace {

/// Macros within macros could otherwise double the work at each level.
constexpr std::size_t deepestMacro = 4;

Operand orComplaint(std::optional<Scalar> result, const std::string& symbol, Scalar right) {
    if (result) {
        return *result;
    }
    const bool byZero = (symbol == "/" || symbol == "%") && right.bits == 0;
    return Unknown{byZero ? "it divides by zero" : fmt::format("{} takes whole numbers", symbol)};
}

} // namespace

void Evaluator::goTo(Position position, ItemPlace place) {
    if (!m_memory || position.pass != m_position.pass) {
        m_memory.emplace(m_recording, position.pass);
    }
    m_position = position;
    if (std::exchange(m_scope, position) != position) {
        m_objects.clear();
    }
    m_place = place;
}

void Evaluator::recall(Position position) {
    if (position.pass == m_position.pass) {
        m_position = position;
    } else {
        goTo(position, m_place);
    }
}

Operand Evaluator::evaluate(const Formula& formula) const {
    switch (formula.kind) {
    case Formula::Kind::Number:
        return formula.number;
    case Formula::Kind::Name:
        return named(formula.word);
    case Formula::Kind::Call:
        return called(formula);
    case Formula::Kind::Subscript:
        return subscripted(formula);
    case Formula::Kind::Binary:
        return binary(formula);
    default:
        return unary(formula);
    }
}

Operand Evaluator::named(const std::string& name) const {
    const auto [entry, isNew] = m_objects.try_emplace(name);
    if (isNew) {
        entry->second = m_names.objectAt(m_scope, name);
    }
    if (entry->second) {
        const Object& object = m_recording.program->objects[*entry->second];
        Reference reference{.memory = *entry->second,
                            .isPointer = object.kind == Object::Kind::Argument || !object.extents.empty(),
                            .length = object.extents.empty() ? 0 : object.extents.front(),
                            .extents = std::span(object.extents).subspan(object.extents.empty() ? 0 : 1)};
        return reference.of(object.element);
    }
    if (const Formula* macro = m_names.macroNamed(name);
        macro != nullptr && m_expanding.size() < deepestMacro && m_expanding.insert(name).second) {
        Operand value = evaluate(*macro);
        m_expanding.erase(name);
        return value;
    }
    if (const std::optional<BufferIndex> buffer = m_names.bufferNamed(name)) {
        return Reference{.memory = *buffer, .isPointer = true, .scalar = m_recording.plan.buffers[*buffer].type};
    }
    return Unknown{name + " is not in scope"};
}

Operand Evaluator::called(const Formula& formula) const {
    const Builtin* builtin = builtinNamed(formula.word);
    if (builtin == nullptr || builtin->arity != formula.operands.size()) {
        return Unknown{formula.word + " cannot be called like this"};
    }
    std::vector<Scalar> arguments;
    for (const Formula& operand : formula.operands) {
        Operand argument = numberOf(operand);
        if (!std::holds_alternative<Scalar>(argument)) {
            return argument;
        }
        arguments.push_back(std::get<Scalar>(argument));
    }
    return builtin->call({m_recording.plan.passes[m_position.pass].range,
                          m_recording.passes[m_position.pass].trace->subGroupWidth, m_place},
                         arguments);
}

Operand Evaluator::subscripted(const Formula& formula) const {
    std::vector<std::int64_t> indices;
    for (const Formula& operand : std::span(formula.operands).subspan(1)) {
        Operand index = numberOf(operand);
        const Scalar* number = std::get_if<Scalar>(&index);
        if (number == nullptr || isFloating(number->type)) {
            return number == nullptr ? index : Unknown{"an index is a whole number"};
        }
        indices.push_back(number->toInteger());
    }
    Operand reached = evaluate(formula.operands.front());
    for (std::size_t taken = 0; taken < indices.size(); ++taken) {
        reached = followed(std::move(reached));
        const Reference* base = std::get_if<Reference>(&reached);
        if (base == nullptr) {
            return std::holds_alternative<Scalar>(reached) ? Unknown{"a number takes no index"} : reached;
        }
        if (std::optional<Operand> cell = taken == 0 ? cellOf(*base, indices) : std::nullopt) {
            return *cell;
        }
        reached = elementOf(*base, indices[taken]);
    }
    return reached;
}

std::optional<Operand> Evaluator::cellOf(const Reference& base, std::span<const std::int64_t> indices) const {
    if (indices.size() < 2 || !base.isPointer || !base.extents.empty() || base.offset != 0) {
        return std::nullopt;
    }
    const ObjectId* object = std::get_if<ObjectId>(&base.memory);
    ArrayShape shape = object != nullptr ? shapeOf(m_recording, m_position.pass, *object)
                                         : shapeOf(m_recording, std::get<BufferIndex>(base.memory));
    if (shape.channels > 1 && base.elementBytes() == sizeOf(base.scalar)) {
        shape.extents.push_back(shape.channels);
    }
    if (shape.extents.size() != indices.size()) {
        return std::nullopt;
    }
    std::int64_t cell = 0;
    for (std::size_t axis = 0; axis < indices.size(); ++axis) {
        const auto extent = static_cast<std::int64_t>(shape.extents[axis]);
        if (indices[axis] < 0 || indices[axis] >= extent) {
            return Unknown{fmt::format("the index {} lies outside {}", indices[axis], shape.toString())};
        }
        cell = cell * extent + indices[axis];
    }
    return elementOf(base, cell);
}

/// All that is decided by its first operand.
Operand Evaluator::unary(const Formula& formula) const {
    Operand operand = evaluate(formula.operands.front());
    if (formula.kind == Formula::Kind::Member || formula.word == "*") {
        operand = followed(std::move(operand));
        if (const Reference* base = std::get_if<Reference>(&operand)) {
            return formula.kind == Formula::Kind::Member ? memberOf(*base, formula.word)
                   : base->isPointer                     ? elementOf(*base, 0)
                                                         : Unknown{"it is no pointer"};
        }
        return std::holds_alternative<Scalar>(operand) ? Unknown{"it is only a number"} : operand;
    }
    operand = asNumber(operand);
    const Scalar* number = std::get_if<Scalar>(&operand);
    if (number == nullptr) {
        return operand;
    }
    if (formula.kind == Formula::Kind::Choice) {
        return evaluate(formula.operands[isTrue(*number) ? 1 : 2]);
    }
    if (formula.kind == Formula::Kind::Cast) {
        return converted(*number, scalarTypeNamed(formula.word).value());
    }
    return orComplaint(applyUnary(formula.word, *number), formula.word, *number);
}

Operand Evaluator::binary(const Formula& formula) const {
    const std::string& symbol = formula.word;
    const bool isLogical = symbol == "&&" || symbol == "||";
    const auto settles = [&](const Operand& side) {
        return isLogical && std::holds_alternative<Scalar>(side) && isTrue(std::get<Scalar>(side)) == (symbol == "||");
    };
    const Operand reached = followed(evaluate(formula.operands[0]));
    const Reference* pointer = std::get_if<Reference>(&reached);
    const bool moves = pointer != nullptr && pointer->isPointer && (symbol == "+" || symbol == "-");
    Operand left = moves ? Scalar() : asNumber(reached);
    Operand right = settles(left) ? left : numberOf(formula.operands[1]);
    // One side that settles it is enough, even if the other has no value.
    if (settles(right)) {
        return truthOf(symbol == "||");
    }
    const Scalar* first = std::get_if<Scalar>(&left);
    const Scalar* second = std::get_if<Scalar>(&right);
    if (first == nullptr || second == nullptr) {
        return first == nullptr ? left : right;
    }
    if (moves) {
        const Scalar distance = applyUnary(symbol, converted(*second, ScalarType::Long)).value();
        return pointer->movedBy(distance.toInteger());
    }
    return isLogical ? truthOf(symbol == "&&") : orComplaint(applyBinary(symbol, *first, *second), symbol, *second);
}

} // namespace lanescope::debug
