#pragma once

#include "core/base/ascii.h"
#include "core/program/program_map.h"

#include <span>

namespace lanescope {

/// Ascending numbers in few words: "3", "0–7", "0, 2, 4 and 6", "1, 3, …, 15", "0–2, 8–10, 16 and 40 more".
std::string listNumbers(std::span<const std::uint64_t> numbers);

/// "a", "a and b", "a, b and c".
std::string listWords(std::span<const std::string> words);

/// "work-item 3", "work-items 0–3".
std::string listItems(std::span<const std::uint64_t> items);

/// "1 element", "8 elements".
std::string countOf(std::uint64_t count, std::string_view noun);

/// The field or lane that some bytes of an element are: ".key", ".pair[1]", ".z". Empty for the whole element.
std::string nameInElement(const ValueType& element, std::uint64_t offset, std::uint32_t bytes);

/// What an access of some bytes at an offset touches, in the program's own names: "total", "data[3]",
/// "tile[1][2]", "points[2].y". An offset outside the object gives an index outside it.
std::string nameCell(const Object& object, std::int64_t offset, std::uint32_t bytes);

} // namespace lanescope
