#pragma once

#include <algorithm>
#include <string>
#include <string_view>

// Unlike <cctype>, these are the same in every locale.

namespace lanescope {

constexpr bool isDigit(char character) {
    return character >= '0' && character <= '9';
}

constexpr char lowerCase(char character) {
    return character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a') : character;
}

constexpr bool isAsciiLetter(char character) {
    return lowerCase(character) >= 'a' && lowerCase(character) <= 'z';
}

inline std::string inLowerCase(std::string text) {
    std::ranges::transform(text, text.begin(), lowerCase);
    return text;
}

inline std::string capitalised(std::string text) {
    if (!text.empty() && isAsciiLetter(text.front())) {
        text.front() = static_cast<char>(lowerCase(text.front()) - 'a' + 'A');
    }
    return text;
}

inline bool equalIgnoringCase(std::string_view left, std::string_view right) {
    return std::ranges::equal(left, right, {}, lowerCase, lowerCase);
}

} // namespace lanescope
