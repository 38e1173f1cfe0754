#pragma once

#include "core/data/data_file.h"
#include "tests/support/fuzzing.h"

#include <gtest/gtest.h>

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

/// Damaged bytes must give an InputError or at most a number each, and both must happen. `load` is given the round.
inline void expectNumbersOrRefusals(int usualRounds, const std::vector<std::string>& samples,
                                    const std::function<Array(const std::string&, int)>& load) {
    expectUsedOrRefused(usualRounds, samples, damaged, [&](const std::string& bytes, int round) {
        ASSERT_LE(load(bytes, round).size(), bytes.size());
    });
}

} // namespace lanescope
