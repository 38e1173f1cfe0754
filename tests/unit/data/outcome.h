#pragma once

#include "core/data/data_file.h"

#include <algorithm>

namespace lanescope {

/// The values with spaces between them, or the message of the refusal.
inline std::string outcomeOf(const Input& input, const InputRules& rules = {}) {
    try {
        auto text = toText(loadInput(input, rules));
        std::ranges::replace(text, '\n', ' ');
        return text.substr(0, text.size() - 1);
    } catch (const InputError& error) {
        return error.what();
    }
}

} // namespace lanescope
