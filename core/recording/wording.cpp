#include "core/recording/wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope {
namespace {

constexpr std::size_t mostRunsListed = 4;

bool isEvenlySpaced(std::span<const std::uint64_t> numbers) {
    return std::adjacent_find(numbers.begin(), numbers.end(), [&](std::uint64_t number, std::uint64_t next) {
               return next - number != numbers[1] - numbers[0];
           }) == numbers.end();
}

} // namespace

std::string listNumbers(std::span<const std::uint64_t> numbers) {
    if (numbers.size() > mostRunsListed && numbers[1] - numbers[0] > 1 && isEvenlySpaced(numbers)) {
        return fmt::format("{}, {}, …, {}", numbers[0], numbers[1], numbers.back());
    }

    std::vector<std::string> runs;
    for (auto first = numbers.begin(); first != numbers.end();) {
        auto last = first;
        while (last + 1 != numbers.end() && last[1] == *last + 1) {
            ++last;
        }
        if (runs.size() + 1 == mostRunsListed && last + 1 != numbers.end()) {
            runs.push_back(fmt::format("{} more", numbers.end() - first));
            break;
        }
        runs.push_back(first == last ? fmt::to_string(*first) : fmt::format("{}–{}", *first, *last));
        first = last + 1;
    }
    if (runs.size() <= 1) {
        return runs.empty() ? "none" : runs.front();
    }
    return fmt::format("{} and {}", fmt::join(runs.begin(), runs.end() - 1, ", "), runs.back());
}

std::string listWords(std::span<const std::string> words) {
    if (words.size() < 2) {
        return words.empty() ? "" : words.front();
    }
    return fmt::format("{} and {}", fmt::join(words.first(words.size() - 1), ", "), words.back());
}

std::string listItems(std::span<const std::uint64_t> items) {
    if (items.empty()) {
        return "no work-item";
    }
    return (items.size() == 1 ? "work-item " : "work-items ") + listNumbers(items);
}

std::string countOf(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string nameInElement(const ValueType& element, std::uint64_t offset, std::uint32_t bytes) {
    if (bytes >= element.bytes) {
        return {};
    }
    for (const Field& field : element.fields) {
        const std::size_t size = sizeOf(field.scalar);
        if (offset < field.offset || offset + bytes > field.offset + field.count * size) {
            continue;
        }
        if (bytes >= field.count * size) {
            return "." + field.name;
        }
        return fmt::format(".{}[{}]", field.name, (offset - field.offset) / size);
    }
    const std::size_t lane = offset / sizeOf(element.scalar);
    if (element.shape != ValueType::Shape::Number || bytes != sizeOf(element.scalar) || lane >= element.lanes) {
        return {};
    }
    return element.lanes <= 4 ? fmt::format(".{}", "xyzw"[lane]) : fmt::format(".s{:x}", lane);
}

std::string nameCell(const Object& object, std::int64_t offset, std::uint32_t bytes) {
    const std::int64_t size = std::max(1U, object.element.bytes);
    const std::int64_t within = (offset % size + size) % size;
    std::int64_t index = (offset - within) / size;

    std::string subscripts;
    for (std::size_t dimension = object.extents.size(); dimension > 1; --dimension) {
        const std::int64_t extent = std::max(1U, object.extents[dimension - 1]);
        const std::int64_t inner = (index % extent + extent) % extent;
        subscripts.insert(0, fmt::format("[{}]", inner));
        index = (index - inner) / extent;
    }
    if (object.kind == Object::Kind::Argument || !object.extents.empty() || index != 0) {
        subscripts.insert(0, fmt::format("[{}]", index));
    }
    return object.name + subscripts + nameInElement(object.element, within, bytes);
}

} // namespace lanescope
