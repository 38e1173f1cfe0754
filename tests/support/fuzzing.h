#pragma once

#include "core/base/error.h"

#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <functional>
#include <random>
#include <string>
#include <vector>

namespace lanescope {

/// Fifty times as many when LANESCOPE_THOROUGH is set.
inline int fuzzRounds(int usual) {
    return std::getenv("LANESCOPE_THOROUGH") == nullptr ? usual : 50 * usual;
}

/// Changes, drops or repeats a few bytes.
inline std::string damaged(std::string bytes, std::mt19937& random) {
    for (auto changes = 1 + random() % 3; changes > 0 && !bytes.empty(); --changes) {
        const auto place = random() % bytes.size();
        switch (random() % 5) {
        case 0:
            bytes.erase(place, 1 + random() % 8);
            break;
        case 1:
            bytes.insert(place, bytes.substr(random() % bytes.size(), 1 + random() % 8));
            break;
        case 2:
            bytes[place] = bytes[random() % bytes.size()];
            break;
        default:
            bytes[place] = static_cast<char>(random());
        }
    }
    return bytes;
}

/// Puts an awkward value in the place of a number or, every third time, damages any bytes. Most of those would only
/// break the syntax, and never reach what gives the text its meaning.
inline std::string miswritten(std::string text, std::mt19937& random) {
    constexpr std::array values{"0",
                                "1",
                                "2",
                                "3",
                                "-1",
                                "0.5",
                                "1e-9",
                                "65536",
                                "4294967295",
                                "4294967296",
                                "1e18",
                                "1e308",
                                "\"\"",
                                "[]",
                                "{}",
                                "true",
                                "18446744073709551615"};
    const auto first = text.find_first_of("0123456789", random() % text.size());
    if (random() % 3 == 0 || first == std::string::npos) {
        return damaged(std::move(text), random);
    }
    const auto start = text.find_last_not_of("0123456789.", first) + 1;
    return text.replace(start, text.find_first_not_of("0123456789.", first) - start,
                        values.at(random() % values.size()));
}

/// Gives `use` each sample in turn, as `spoil` leaves it. It must return or throw an InputError that holds `wording`,
/// and both must happen.
inline void expectUsedOrRefused(int usualRounds, const std::vector<std::string>& samples,
                                const std::function<std::string(std::string, std::mt19937&)>& spoil,
                                const std::function<void(const std::string&, int round)>& use,
                                std::string_view wording = {}) {
    std::mt19937 random(1);
    const int rounds = fuzzRounds(usualRounds);
    int refused = 0;
    for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
        SCOPED_TRACE("round " + std::to_string(round));
        try {
            use(spoil(samples.at(round % samples.size()), random), round);
        } catch (const InputError& error) {
            EXPECT_NE(std::string_view(error.what()).find(wording), std::string_view::npos) << error.what();
            ++refused;
        } catch (const std::exception& error) {
            ADD_FAILURE() << "This is no message for a user: " << error.what();
        }
    }
    EXPECT_GT(refused, 0);
    EXPECT_LT(refused, rounds);
}

} // namespace lanescope
