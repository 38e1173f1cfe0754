#include "core/experiment/reference/file/rounding.h"

#include "core/experiment/reference/arrival/inquiry.h"
#include "core/experiment/reference/comparison.h"
#include "core/experiment/reference/file/small_inputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace lanescope::spec {
namespace {

/// A lost input must move a value by this many times the difference that rounding has left there.
constexpr double clearMargin = 4;

bool isWholeThroughout(const Array& values, double limit) {
    bool isWhole = true;
    forEachValue(values, [&](std::size_t, double value) {
        isWhole = isWhole && value == std::trunc(value) && std::abs(value) < limit;
    });
    return isWhole;
}

/// Of the last values that are not zero, one that is smaller than all but a twentieth of them.
std::optional<std::size_t> positionOfSmallValue(const Array& values) {
    constexpr std::size_t mostCandidates = 4096;
    std::vector<std::pair<double, std::size_t>> candidates;
    for (std::size_t position = values.size(); position-- > 0 && candidates.size() < mostCandidates;) {
        if (const double magnitude = std::abs(values[position].toDouble()); std::isnormal(magnitude)) {
            candidates.emplace_back(magnitude, position);
        }
    }
    std::ranges::sort(candidates);
    return candidates.empty() ? std::nullopt : std::optional(candidates[candidates.size() / 20].second);
}

class RoundingJudge {
public:
    RoundingJudge(const KeptValues& kept, std::optional<double> tolerance, const Plan& plan, const Array& result,
                  const DeviceRuns& runs)
        : m_kept(kept), m_tolerance(tolerance), m_plan(plan), m_result(result), m_runs(runs),
          m_wanted(kept.values.as<double>()), m_unit(std::max(roundoff(result.type()), kept.roundoff)),
          m_terms(result.size()) {
        findInputs();
        forEachValue(result, [&](std::size_t position, double got) {
            const double wanted = m_wanted[position];
            const bool isSame = got == wanted || (std::isnan(got) && std::isnan(wanted)) ||
                                got == Scalar::fromDouble(result.type(), wanted).toDouble();
            m_gaps.push_back(isSame ? 0 : std::isfinite(got - wanted) ? kept.gap(got, wanted) : INFINITY);
        });
    }

    Verdict judge() {
        const bool isExact = cannotRound();
        const double usual = isExact ? 0 : m_tolerance.value_or(m_unit * (fewRoundings() + 4 * std::sqrt(m_fanIn)));
        const double worst = isExact || m_tolerance ? usual : std::max(usual, m_unit * (fewRoundings() + 2 * m_fanIn));
        if (!isExact && !m_tolerance && mayHaveCancelled(usual)) {
            measureTerms();
        }
        Verdict verdict{.expected = converted(m_kept.values, m_result.type())};
        const bool isUnusual = firstBeyond(usual).has_value();
        if (firstBeyond(worst) || (isUnusual && m_runs.leavesInputsUnread)) {
            verdict.firstWrong = firstBeyond(usual);
            verdict.wrong = flagsOf(m_gaps.size(), [&](std::size_t position) { return isBeyond(position, usual); });
        }
        conclude(verdict, m_result, "Result", true);
        if (verdict.verified && isUnusual) {
            leaveUndecided(verdict, "the result differs from the file by more than rounding usually makes it");
        } else if (verdict.verified && !isExact) {
            requireInputsToShow(verdict);
        }
        remarkOnSpecialValues(verdict, m_result);
        return verdict;
    }

private:
    /// What a built-in function and the operations around it may add up to. Those of half are computed more exactly.
    [[nodiscard]] double fewRoundings() const { return m_result.type() == ScalarType::Half ? 4 : 32; }

    void findInputs() {
        for (const BufferIndex index : buffersTakenBy(m_plan)) {
            const Buffer& buffer = m_plan.buffers[index];
            if (buffer.initial && magnitudesOf(*buffer.initial).most > 0) {
                m_inputs.push_back(index);
                m_unit = std::max(m_unit, buffer.type == ScalarType::Float ? roundoff(buffer.type) : 0);
            }
        }
        std::ranges::stable_sort(m_inputs, std::greater<>(), [&](BufferIndex index) {
            return std::pair(isFloating(m_plan.buffers[index].type), m_plan.buffers[index].length);
        });
        // An output may take its share of the input, or a row of a matrix, and each pass rounds anew.
        const auto length = static_cast<double>(m_inputs.empty() ? 1 : m_plan.buffers[m_inputs.front()].length);
        const auto outputs = static_cast<double>(std::max<std::size_t>(m_result.size(), 1));
        m_fanIn = std::max(length / outputs, length / std::sqrt(std::max(length, outputs))) +
                  static_cast<double>(m_plan.passes.size());
        if (!m_inputs.empty()) {
            // A result that is many times a typical input took many of them.
            const double growth = magnitudesOf(m_kept.values).most / magnitudesOf(inputAt(0)).mean;
            m_fanIn = std::max(m_fanIn, std::min(growth, length));
        }
    }

    [[nodiscard]] const Array& inputAt(std::size_t rank) const {
        return m_plan.buffers[m_inputs[rank]].initial.value();
    }

    /// Small whole numbers that give whole numbers which the type still counts exactly.
    [[nodiscard]] bool cannotRound() const {
        const double limit = std::min(exactLimit(m_result.type()), 1 / m_unit);
        bool areWhole = !m_tolerance && m_kept.precision.empty() && isWholeThroughout(m_kept.values, limit / 2) &&
                        isWholeThroughout(m_result, INFINITY);
        for (std::size_t rank = 0; areWhole && rank < m_inputs.size(); ++rank) {
            areWhole = isWholeThroughout(inputAt(rank), std::sqrt(limit));
        }
        return areWhole;
    }

    [[nodiscard]] bool isBeyond(std::size_t position, double relative) const {
        const double gap = m_gaps[position];
        return std::isinf(gap) || (gap > relative * (std::abs(m_wanted[position]) + m_terms[position]) &&
                                   gap > smallestNormal(m_result.type()));
    }

    [[nodiscard]] std::optional<std::size_t> firstBeyond(double relative) const {
        for (std::size_t position = 0; position < m_gaps.size(); ++position) {
            if (isBeyond(position, relative)) {
                return position;
            }
        }
        return std::nullopt;
    }

    /// Whether a difference is too large for its value, but not for the terms that there could have been.
    [[nodiscard]] bool mayHaveCancelled(double relative) const {
        double largestTerm = 1;
        for (std::size_t rank = 0; rank < m_inputs.size(); ++rank) {
            largestTerm *= std::max(magnitudesOf(inputAt(rank)).most, 1.0);
        }
        const double scale = std::max(largestTerm * largestTerm * m_fanIn, magnitudesOf(m_kept.values).most);
        bool may = false;
        for (std::size_t position = 0; position < m_gaps.size() && !may; ++position) {
            may = isBeyond(position, relative) && m_gaps[position] <= relative * scale;
        }
        return may;
    }

    /// Rounding is relative to the terms of a value, which may cancel. They show in how far it moves when each input
    /// moves a little, up or down at random.
    void measureTerms() {
        constexpr std::size_t neighbours = 16;
        const std::size_t rounds = m_result.size() < neighbours ? 4 : 1;
        std::mt19937_64 random(1);
        for (std::size_t round = 0; round < rounds; ++round) {
            Replacements nudged;
            const double nudge = std::min(256 * m_unit, 0x1p-7);
            for (std::size_t rank = 0; rank < m_inputs.size() && isFloating(inputAt(rank).type()); ++rank) {
                nudged[m_inputs[rank]] = changed(inputAt(rank), [&](std::size_t, double value) {
                    return value * (random() % 2 == 0 ? 1 + nudge : 1 - nudge);
                });
            }
            const std::vector<double> moves = movesWith(nudged);
            // One value may stay put by chance, so it takes the largest move of those around it.
            for (std::size_t position = 0; position < moves.size(); ++position) {
                const auto around = std::span(moves).subspan(position - std::min(position, neighbours));
                const double most = std::ranges::max(around.first(std::min(2 * neighbours, around.size())));
                m_terms[position] = std::max(m_terms[position], most / nudge);
            }
        }
        // Whole inputs cannot move a little, and no term of a weighted sum of them is likely to be larger.
        if (!m_inputs.empty() && !isFloating(inputAt(0).type())) {
            const double most = std::min(magnitudesOf(inputAt(0)).most, magnitudesOf(m_kept.values).most);
            std::ranges::fill(m_terms, most);
        }
    }

    /// How far each value moves with other inputs. Empty if the kernels do not run on them.
    [[nodiscard]] std::vector<double> movesWith(const Replacements& replacements) const {
        return replacements.empty() ? std::vector<double>() : movesBetween(m_result, m_runs.kernelsAgain(replacements));
    }

    /// What the comparison leaves open at a position.
    [[nodiscard]] double doubtAt(std::size_t position) const {
        return m_gaps[position] + m_kept.grain(m_wanted[position]);
    }

    void requireInputsToShow(Verdict& verdict) const {
        double doubt = 0;
        for (std::size_t position = 0; position < m_gaps.size(); ++position) {
            doubt = std::max(doubt, doubtAt(position));
        }
        const bool isEqual = doubt == 0;
        if (isEqual) {
            doubt = m_unit * magnitudesOf(m_kept.values).most;
        } else {
            verdict.remarks.push_back(
                fmt::format("It equals the file within {}.",
                            m_kept.precision.empty() ? "rounding" : "rounding and " + m_kept.precision));
        }
        const auto small = m_inputs.empty() ? std::nullopt : positionOfSmallValue(inputAt(0));
        if (!small || doubt == 0) {
            return;
        }
        const Array& input = inputAt(0);
        // A larger input would show even as one of all the terms that there may be.
        const double showing =
            clearMargin * doubt * m_fanIn * magnitudesOf(input).mean / magnitudesOf(m_kept.values).mean;
        // A value that takes few inputs loses a good part of itself with one.
        const bool takesFew = m_result.size() * 8 > input.size() && 64 * doubt < magnitudesOf(m_kept.values).most;
        std::optional<std::size_t> unseen;
        if (!isEqual && magnitudeAt(*small) <= showing && !takesFew && !showsLoss(*small)) {
            unseen = small;
        } else if (m_fanIn * m_fanIn > 4 * static_cast<double>(input.size())) {
            // Where each value takes no more than a row, a statement that loses one input loses many.
            unseen = firstUnseenInput({m_plan, m_inputs, m_result, m_runs, clearMargin * doubt, isEqual},
                                      std::min(showing, magnitudeAt(*small)));
        }
        if (unseen) {
            leaveUndecided(verdict,
                           fmt::format("the result is as near to the file without {}[{}], which is {}",
                                       m_plan.buffers[m_inputs.front()].name, *unseen, input[*unseen].toString()));
        }
    }

    [[nodiscard]] double magnitudeAt(std::size_t position) const { return std::abs(inputAt(0)[position].toDouble()); }

    [[nodiscard]] bool showsLoss(std::size_t lost) const {
        const Array& input = inputAt(0);
        const auto moves = movesWith({{m_inputs.front(), input.with(lost, Scalar::fromInteger(input.type(), 0))}});
        bool shows = false;
        for (std::size_t position = 0; position < moves.size() && !shows; ++position) {
            shows = moves[position] > clearMargin * doubtAt(position);
        }
        return shows;
    }

    const KeptValues& m_kept;
    std::optional<double> m_tolerance;
    const Plan& m_plan;
    const Array& m_result;
    const DeviceRuns& m_runs;
    std::span<const double> m_wanted;
    double m_unit;
    /// The floating-point buffers first, and the longest of each kind first.
    std::vector<BufferIndex> m_inputs;
    /// A guess at the most roundings that one value goes through.
    double m_fanIn = 1;
    std::vector<double> m_gaps;
    /// For each value, the size of what it was made from, if that has been measured.
    std::vector<double> m_terms;
};

} // namespace

Verdict judgeWithinRounding(const KeptValues& kept, std::optional<double> tolerance, const Plan& plan,
                            const Array& result, const DeviceRuns& runs) {
    return RoundingJudge(kept, tolerance, plan, result, runs).judge();
}

} // namespace lanescope::spec
