#include "core/analysis/cause/patterns.h"
#include "core/recording/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace lanescope {
namespace {

/// What a wrong position would hold under some mistake. Nothing where the mistake does not say.
using Prediction = std::function<std::optional<double>(std::size_t)>;

class LikenessSearch {
public:
    explicit LikenessSearch(const WrongValues& compared) : m_compared(compared), m_shape(compared.shape()) {
        constexpr std::size_t mostSamples = 4096;
        const std::size_t stride = (compared.wrongCount() / mostSamples) | 1U;
        std::set<std::uint64_t> distinct;
        for (std::size_t position = 0, seen = 0; position < compared.size(); ++position) {
            if (compared.isWrong(position) && seen++ % stride == 0) {
                m_samples.push_back(position);
                distinct.insert(compared.got()[position].bits);
            }
        }
        m_distinct = distinct.size();
    }

    [[nodiscard]] std::string describe() const {
        if (m_samples.size() > 1 && m_distinct == 1) {
            return fmt::format("They are all {}.", m_compared.got()[m_samples.front()].toString());
        }
        // A few values of a few kinds fit many a pattern by chance.
        if (m_samples.size() < 4 || (m_distinct < 4 && m_samples.size() < 24)) {
            return {};
        }
        for (const auto search : {&LikenessSearch::moved, &LikenessSearch::scaled, &LikenessSearch::leaning}) {
            if (std::string sentence = (this->*search)(); !sentence.empty()) {
                return sentence;
            }
        }
        return {};
    }

private:
    [[nodiscard]] double got(std::size_t position) const { return m_compared.got()[position].toDouble(); }
    [[nodiscard]] double wanted(std::size_t position) const { return m_compared.wanted()[position].toDouble(); }
    [[nodiscard]] double errorAt(std::size_t position) const { return got(position) - wanted(position); }

    /// Whether nearly all that is wrong comes far nearer to the prediction than to what was expected.
    [[nodiscard]] bool fits(const Prediction& predict, double slack = 0) const {
        const double share = isFloating(m_compared.got().type()) ? 1.0 / 256 : 0;
        std::size_t predicted = 0;
        std::size_t hits = 0;
        for (const std::size_t position : m_samples) {
            if (const auto value = predict(position)) {
                ++predicted;
                hits += std::abs(got(position) - *value) <= slack + share * std::abs(errorAt(position)) ? 1 : 0;
            }
        }
        return 2 * predicted > m_samples.size() && 20 * hits >= 19 * predicted;
    }

    /// `source` gives the row and column whose expected value a cell holds.
    template <class Source>
    [[nodiscard]] bool comesFrom(Source source) const {
        return fits([&](std::size_t position) -> std::optional<double> {
            const auto [slice, row, column] = m_shape.placeOf(position / m_shape.channels);
            const auto [fromRow, fromColumn] = source(row, column);
            const std::size_t cell = (slice * m_shape.rows() + fromRow) * m_shape.columns() + fromColumn;
            const std::size_t from = cell * m_shape.channels + position % m_shape.channels;
            const bool isInside =
                fromRow < m_shape.rows() && fromColumn < m_shape.columns() && from < m_compared.size();
            return isInside ? std::optional(wanted(from)) : std::nullopt;
        });
    }

    [[nodiscard]] std::string nameShift(int down, int right) const {
        const auto part = [](int distance, const char* noun, const char* forwards, const char* backwards) {
            return fmt::format("{} {}", countOf(static_cast<std::uint64_t>(std::abs(distance)), noun),
                               distance > 0 ? forwards : backwards);
        };
        const std::string across = part(right, m_shape.isGrid() ? "column" : "place", "to the right", "to the left");
        const std::string along = part(down, "row", "down", "up");
        return down == 0 ? across : right == 0 ? along : along + " and " + across;
    }

    [[nodiscard]] std::string moved() const {
        using Place = std::pair<std::size_t, std::size_t>;
        const std::size_t rows = m_shape.rows();
        const std::size_t columns = m_shape.columns();
        const auto sentence = [](const std::string& how) {
            return fmt::format("They are the expected values, {}.", how);
        };
        for (const std::size_t pitch : {rows, columns}) {
            if (m_shape.isGrid() && comesFrom([&](std::size_t row, std::size_t column) {
                    const std::size_t cell = row * columns + column;
                    const std::size_t from = cell % pitch * (rows * columns / pitch) + cell / pitch;
                    return Place(from / columns, from % columns);
                })) {
                return sentence("transposed");
            }
        }
        if (comesFrom([&](std::size_t row, std::size_t column) { return Place(row, columns - 1 - column); })) {
            return sentence(m_shape.isGrid() ? "mirrored from left to right" : "in reverse");
        }
        if (comesFrom([&](std::size_t row, std::size_t column) { return Place(rows - 1 - row, column); })) {
            return sentence("upside down");
        }
        constexpr std::array distances{0, 1, -1, 2, -2, 3, -3, 4, -4};
        for (const int down : std::span(distances).first(m_shape.isGrid() ? distances.size() : 1)) {
            for (const int right : distances) {
                if (comesFrom([&](std::size_t row, std::size_t column) {
                        return Place(row - static_cast<std::size_t>(down), column - static_cast<std::size_t>(right));
                    })) {
                    return sentence("shifted " + nameShift(down, right));
                }
            }
        }
        return isPermutation() ? sentence("in another order") : "";
    }

    [[nodiscard]] bool isPermutation() const {
        std::uint64_t balance = 0;
        const auto scrambled = [](Scalar value) {
            return std::rotl(value.bits * 0x9E3779B97F4A7C15U, 29) * (value.bits | 1U);
        };
        for (std::size_t position = 0; position < m_compared.size(); ++position) {
            balance += scrambled(m_compared.got()[position]) - scrambled(m_compared.wanted()[position]);
        }
        return balance == 0;
    }

    [[nodiscard]] std::string scaled() const {
        const std::size_t largest =
            std::ranges::max(m_samples, {}, [&](std::size_t at) { return std::abs(wanted(at)); });
        const double offset = errorAt(m_samples.front());
        if (fits([&](std::size_t position) { return wanted(position) + offset; })) {
            return fmt::format("Each is too {} by {:.7g}.", offset > 0 ? "high" : "low", std::abs(offset));
        }
        const double factor = got(largest) / wanted(largest);
        const bool isWhole = !isFloating(m_compared.got().type());
        const bool showsFactor = std::isnormal(factor) && (!isWhole || std::abs(errorAt(largest)) > 8);
        if (showsFactor && fits([&](std::size_t position) { return wanted(position) * factor; }, isWhole ? 1 : 0)) {
            return fmt::format("Each is about {:.{}g} times the expected value.", factor, isWhole ? 2 : 4);
        }
        std::map<GroupIndex, double> offsets;
        const bool isByGroup = fits([&](std::size_t position) -> std::optional<double> {
            const auto writer = m_compared.writerAt(position);
            if (!writer || offsets.try_emplace(writer->group, errorAt(position)).second) {
                return std::nullopt;
            }
            return wanted(position) + offsets.at(writer->group);
        });
        return isByGroup ? "Those of one work-group are all off by the same amount." : "";
    }

    [[nodiscard]] std::string leaning() const {
        constexpr std::size_t fewestToTell = 12;
        const auto allAre = [&](const auto& test) {
            return std::ranges::all_of(m_samples, [&](std::size_t position) { return test(errorAt(position)); });
        };
        if (m_samples.size() < fewestToTell) {
            return {};
        }
        return allAre([](double error) { return error < 0; })   ? "They are all too low."
               : allAre([](double error) { return error > 0; }) ? "They are all too high."
                                                                : "";
    }

    const WrongValues& m_compared;
    const ArrayShape& m_shape;
    std::vector<std::size_t> m_samples;
    std::size_t m_distinct = 0;
};

} // namespace

std::string describeLikeness(const WrongValues& compared) {
    return LikenessSearch(compared).describe();
}

} // namespace lanescope
