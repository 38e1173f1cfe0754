#pragma once

#include <cstdlib>
#include <random>
#include <string>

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

} // namespace lanescope
