#include "core/experiment/reference/arrival/fold_arrival.h"

#include "core/experiment/reference/arrival/samples.h"
#include "core/experiment/reference/comparison.h"

#include <algorithm>
#include <cmath>

namespace lanescope::spec {
namespace {

/// The most terms that go into one value of the result.
std::size_t longestSegmentOf(const Fold& fold) {
    std::size_t longest = fold.input.size();
    if (fold.heads) {
        longest = 0;
        std::size_t start = 0;
        forEachValue(fold.heads->slice(0, fold.input.size()), [&](std::size_t position, double head) {
            start = head != 0 ? position : start;
            longest = std::max(longest, position + 1 - start);
        });
    }
    return fold.segment > 0 ? std::min(fold.segment, longest) : longest;
}

/// How the stand-ins of a sum are drawn, so that no partial sum outgrows what the type holds exactly.
struct Dealing {
    Draw draw = Draw::KeepingSigns;
    std::size_t parts = 1;
    /// For each factor of a term.
    double levels = 1;
    std::size_t rounds = 1;
};

/// The one with the fewest reruns. With random signs a partial sum passes five deviations once in a million runs.
Dealing dealingFor(const Fold& fold, Draw draw) {
    const auto terms = static_cast<double>(longestSegmentOf(fold));
    const bool cancels = draw == Draw::AnySign;
    std::optional<Dealing> best;
    for (std::size_t parts = 1; !best || parts < best->parts * best->rounds; ++parts) {
        const double count = std::ceil(terms / static_cast<double>(parts));
        const double largestTerm = exactLimit(fold.input.type()) / (cancels ? 5 * std::sqrt(count) : count);
        const double levels = std::floor(std::min(fold.times ? std::sqrt(largestTerm) : largestTerm, 0x1p20));
        const double choices = levels * static_cast<double>(parts) * (cancels ? 2 : 1);
        if (choices >= 2) {
            const Dealing dealing{draw, parts, levels, roundsFor(1 / choices, fold.input.size())};
            best = !best || parts * dealing.rounds < best->parts * best->rounds ? dealing : best;
        }
    }
    return *best;
}

class FoldReruns {
public:
    FoldReruns(const Fold& fold, const Plan& plan, Operands buffers, const DeviceRuns& runs, std::size_t length)
        : m_fold(fold), m_plan(plan), m_buffers(buffers), m_runs(runs), m_length(length),
          m_identity(fold.combine.operation == Operation::Sum ? 0 : 1) {}

    [[nodiscard]] Inquiry inquiry() const {
        Inquiry inquiry{.buffer = m_plan.buffers[m_buffers.first].name,
                        .input = valuesOf(m_buffers.first),
                        .identity = m_identity,
                        .samples = samplesOf(m_fold),
                        .runWithOnly = [this](const Sample& sample) { return runWithOnly(sample); }};
        if (m_fold.combine.operation == Operation::Sum) {
            dealTerms(inquiry);
        } else {
            inquiry.rounds = roundsFor(0.5, m_fold.input.size());
            inquiry.runWithStandIns = [this](const Share& share) {
                return runExactly(
                    m_buffers.replaced([&](BufferIndex buffer) { return factorsFor(valuesOf(buffer), share); }));
            };
        }
        return inquiry;
    }

private:
    [[nodiscard]] const Array& valuesOf(BufferIndex buffer) const { return m_plan.buffers[buffer].initial.value(); }

    /// The user's own signs are the safer guess at what the kernels accept, but hold far fewer terms.
    [[nodiscard]] Dealing dealing() const {
        const Dealing keepingSigns = dealingFor(m_fold, Draw::KeepingSigns);
        const bool canCancel =
            !m_fold.absolute && m_buffers.second != m_buffers.first && isSigned(valuesOf(m_buffers.first).type());
        const bool isQuick = keepingSigns.parts * keepingSigns.rounds * m_fold.input.size() <= std::size_t{1} << 20;
        return canCancel && !isQuick ? dealingFor(m_fold, Draw::AnySign) : keepingSigns;
    }

    void dealTerms(Inquiry& inquiry) const {
        const Dealing chosen = dealing();
        std::map<BufferIndex, Grid> grids;
        for (const BufferIndex buffer : {m_buffers.first, m_buffers.second.value_or(m_buffers.first)}) {
            if (!grids.contains(buffer)) {
                grids[buffer] = gridFor(valuesOf(buffer), chosen.levels, m_fold.input.type());
            }
        }
        inquiry.rounds = chosen.rounds;
        inquiry.parts = chosen.parts;
        inquiry.runWithStandIns = [this, chosen, grids](const Share& share) {
            return runExactly(m_buffers.replaced([&](BufferIndex buffer) {
                const bool isInput = buffer == m_buffers.first;
                return termsFor(valuesOf(buffer), share, grids.at(buffer), isInput ? chosen.draw : Draw::KeepingSigns,
                                isInput ? 0 : 1);
            }));
        };
    }

    /// The kernels' result, and the fold that it should be.
    [[nodiscard]] std::pair<Array, Fold> run(const Replacements& replacements) const {
        const ScalarType type = m_fold.input.type();
        Fold fold = m_fold;
        fold.input = converted(replacements.at(m_buffers.first), type);
        if (m_buffers.second) {
            fold.times = converted(replacements.at(*m_buffers.second), type);
        }
        return {converted(requireLength(m_runs.kernelsAgain(replacements), m_length), type), std::move(fold)};
    }

    [[nodiscard]] std::optional<Discrepancy> runExactly(const Replacements& replacements) const {
        const auto [result, fold] = run(replacements);
        const Array expected = judgeFold(fold, result.slice(0, 0)).expected;
        const auto wrong = firstDifference(result, expected, 0);
        if (!wrong) {
            return std::nullopt;
        }
        return Discrepancy{*wrong, result[*wrong], expected[*wrong], Discrepancy::Force::Suspect};
    }

    [[nodiscard]] std::optional<Discrepancy> runWithOnly(const Sample& sample) const {
        auto [result, fold] = run(
            m_buffers.replaced([&](BufferIndex buffer) { return keepingOnly(valuesOf(buffer), sample, m_identity); }));
        // One factor alone may be too near one for any tolerance.
        fold.otherRoundings = m_identity == 1 && sample.size() == 1 ? 0 : spareRoundings;
        const Verdict verdict = judgeFold(fold, result);
        if (!verdict.firstWrong) {
            return std::nullopt;
        }
        return Discrepancy{*verdict.firstWrong, result[*verdict.firstWrong], verdict.expected[*verdict.firstWrong]};
    }

    const Fold& m_fold;
    const Plan& m_plan;
    Operands m_buffers;
    const DeviceRuns& m_runs;
    std::size_t m_length;
    double m_identity;
};

} // namespace

Verdict judgeFoldAndArrival(const Fold& fold, const Array& result, const Plan& plan, Operands buffers,
                            const DeviceRuns& runs) {
    RoundedVerdict verdict = judgeFold(fold, result);
    if (!verdict.verified || !isFloating(result.type()) || fold.combine.isIdempotent() ||
        everyLossShows(fold, verdict.doubt)) {
        return verdict;
    }
    confirmArrivalOf(buffers, plan, verdict, FoldReruns(fold, plan, buffers, runs, result.size()).inquiry());
    return verdict;
}

} // namespace lanescope::spec
