#include "core/analysis/debug/operand.h"

#include "core/base/ascii.h"
#include "core/recording/pointer.h"

#include <fmt/core.h>

#include <sstream>

namespace lanescope::debug {
namespace {

std::optional<std::size_t> laneNamed(const std::string& name) {
    const bool isNumbered = name.size() == 2 && lowerCase(name.front()) == 's';
    const std::size_t lane = isNumbered ? std::string_view("0123456789abcdef").find(lowerCase(name.back()))
                             : name.size() == 1
                                 ? std::min(std::string_view("xyzw").find(name), std::string_view("rgba").find(name))
                                 : std::string_view::npos;
    return lane == std::string_view::npos ? std::nullopt : std::optional(lane);
}

} // namespace

Reference& Reference::of(const ValueType& element) {
    type = element.shape == ValueType::Shape::Number ? nullptr : &element;
    scalar = element.scalar;
    lanes = element.lanes;
    return *this;
}

std::uint32_t Reference::elementBytes() const {
    return type != nullptr ? type->bytes : (lanes == 3 ? 4 : lanes) * static_cast<std::uint32_t>(sizeOf(scalar));
}

Reference Reference::movedBy(std::int64_t count) const {
    std::uint64_t stride = elementBytes();
    for (const std::uint32_t extent : extents) {
        stride *= extent;
    }
    // However wild the index, the offset stays outside every object.
    constexpr double farthest = 0x1p52;
    Reference moved = *this;
    moved.length = 0;
    moved.offset = static_cast<std::int64_t>(std::clamp(
        static_cast<double>(offset) + static_cast<double>(count) * static_cast<double>(stride), -farthest, farthest));
    return moved;
}

Operand elementOf(const Reference& pointer, std::int64_t index) {
    if (pointer.isPointer) {
        if (pointer.length != 0 && (index < 0 || index >= pointer.length)) {
            return Unknown{fmt::format("the index {} lies outside 0 to {}", index, pointer.length - 1)};
        }
        Reference element = pointer.movedBy(index);
        element.isPointer = !pointer.extents.empty();
        element.length = element.isPointer ? pointer.extents.front() : 0;
        element.extents = pointer.extents.subspan(element.isPointer ? 1 : 0);
        return element;
    }
    if (pointer.type != nullptr || pointer.lanes == 1) {
        return Unknown{"only arrays, pointers and vectors take an index"};
    }
    if (index < 0 || index >= pointer.lanes) {
        return Unknown{fmt::format("there are only {} numbers to choose from", pointer.lanes)};
    }
    Reference lane = pointer;
    lane.lanes = 1;
    return lane.movedBy(index);
}

Operand memberOf(const Reference& value, const std::string& name) {
    if (value.isPointer) {
        return Unknown{fmt::format("an array or a pointer has no .{}", name)};
    }
    if (value.type == nullptr) {
        const std::optional<std::size_t> lane = laneNamed(name);
        return lane && value.lanes > 1 ? elementOf(value, static_cast<std::int64_t>(*lane))
                                       : Unknown{fmt::format("it has no .{}", name)};
    }
    Reference member = value;
    for (const Field& field : value.type->fields) {
        if (field.name == value.fieldPath + name) {
            member.offset += field.offset;
            member.type = nullptr;
            member.scalar = field.scalar;
            member.lanes = field.count;
            return member;
        }
        if (field.name.starts_with(value.fieldPath + name + ".")) {
            member.fieldPath += name + ".";
            return member;
        }
    }
    return Unknown{fmt::format("{} has no field {}", value.type->spelling, name)};
}

Operand pointerIn(const ProgramMap& program, const ValueType& type, std::uint64_t logged) {
    const std::optional<std::pair<ObjectId, std::int64_t>> target = targetOfPointer(program, logged);
    if (!target) {
        return Unknown{"the pointer points to nothing"};
    }
    Reference pointer{.memory = target->first, .offset = target->second, .isPointer = true};
    pointer.of(program.objects[target->first].element);
    // It may have been cast, and all that is kept of its type is how that is spelt.
    std::istringstream words(type.spelling.substr(0, type.spelling.find('*')));
    for (std::string word, previous; words >> word; previous = word) {
        const std::size_t digits = std::min(word.find_first_of("123468"), word.size());
        const std::string name = (previous == "unsigned" ? "u" : "") + word.substr(0, digits);
        if (const std::optional<ScalarType> scalar = scalarTypeNamed(name); scalar && word.size() - digits <= 2) {
            pointer.type = nullptr;
            pointer.scalar = *scalar;
            pointer.lanes = digits == word.size() ? 1 : static_cast<std::uint32_t>(std::stoul(word.substr(digits)));
        }
    }
    return pointer;
}

} // namespace lanescope::debug
