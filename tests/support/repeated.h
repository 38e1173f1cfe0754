#pragma once

#include <string>
#include <string_view>

namespace lanescope {

inline std::string repeatedText(std::string_view text, std::size_t times) {
    std::string whole;
    whole.reserve(text.size() * times);
    for (std::size_t count = 0; count < times; ++count) {
        whole += text;
    }
    return whole;
}

} // namespace lanescope
