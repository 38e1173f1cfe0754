#include "core/experiment/reference/arrival/kernel_reruns.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lanescope::spec {
namespace {

struct Gap {
    std::size_t position = 0;
    /// Infinite if only one of the values is finite.
    double width = 0;
};

Gap widestGap(const Array& got, const Array& wanted) {
    Gap widest;
    forEachValue(got, [&](std::size_t position, double value) {
        const double other = wanted[position].toDouble();
        const bool isSame = value == other || (std::isnan(value) && std::isnan(other));
        const double width = isSame ? 0 : std::isfinite(value - other) ? std::abs(value - other) : INFINITY;
        widest = width > widest.width ? Gap{position, width} : widest;
    });
    return widest;
}

template <class Test>
std::size_t countOf(const Array& values, Test test) {
    std::size_t count = 0;
    forEachValue(values, [&](std::size_t, double value) { count += test(value) ? 1 : 0; });
    return count;
}

/// Rounding leaves a value's last digits arbitrary, so results whose last eight bits are all zero were not rounded.
bool looksExact(const Array& values, double largest) {
    const double step = std::exp2(std::floor(std::log2(largest)) + 9) * roundoff(values.type());
    return countOf(values, [&](double value) { return std::fmod(value, step) != 0; }) == 0;
}

/// The distance between neighbouring values of the type at a magnitude, or up to twice that.
double spacingAt(double magnitude, ScalarType type) {
    return 2 * roundoff(type) * std::max(magnitude, smallestNormal(type));
}

/// The first position of the best value, of those that are finite and not the identity.
template <class Score>
std::optional<std::size_t> positionOfLeast(const Array& values, double identity, Score score) {
    std::optional<std::size_t> best;
    double least = 0;
    forEachValue(values, [&](std::size_t position, double value) {
        if (value != identity && std::isfinite(value) && (!best || score(value) < least)) {
            best = position;
            least = score(value);
        }
    });
    return best;
}

/// A kernel that drops values by a threshold drops one of these.
std::vector<Sample> extremeSamplesOf(const Array& values, double identity) {
    const double flushed = isFloating(values.type()) ? smallestNormal(values.type()) : 0;
    const auto nearness = [&](double value) {
        return std::abs(value) < flushed ? INFINITY : std::abs(value - identity);
    };
    std::vector<Sample> samples;
    for (const auto position :
         {positionOfLeast(values, identity, nearness),
          positionOfLeast(values, identity, [&](double value) { return std::abs(value) < flushed ? INFINITY : value; }),
          positionOfLeast(values, identity, std::negate<>())}) {
        if (position && std::ranges::count(samples, Sample{*position}) == 0) {
            samples.push_back({*position});
        }
    }
    return samples;
}

} // namespace

KernelReruns::KernelReruns(const KernelReference& reference, VariedData data, const DeviceRuns& runs)
    : m_reference(reference), m_data(std::move(data)), m_runs(runs), m_type(reference.expected.type()) {}

Inquiry KernelReruns::inquiry(bool isIdentical, bool insists) const {
    const bool isProduct = multiplies();
    const double identity = isProduct ? 1 : 0;
    Inquiry inquiry{.buffer = m_reference.plan.buffers[m_data.buffers.front()].name,
                    .input = followed(),
                    .identity = identity,
                    .runWithOnly = [this, identity](const Sample& sample) { return runWithOnly(sample, identity); }};
    // Kernels that only move or pick values may rely on how those are arranged, which a sample would upset.
    if (!isIdentical && (insists || m_reference.comparison.tolerance > 64 * roundoff(m_type))) {
        inquiry.samples = extremeSamplesOf(followed(), identity);
    }
    if (isProduct) {
        inquiry.rounds = roundsFor(0.5, followed().size());
        inquiry.runWithStandIns = [this](const Share& share) { return runWithFactors(share); };
    } else {
        inquiry.rounds = inquiry.samples.empty() ? 1 : 3;
        inquiry.parts = static_cast<std::size_t>(std::ceil(4 * m_data.fanIn / exactLimit(m_type)));
        inquiry.rounds = inquiry.parts > 2 ? 1 : inquiry.rounds;
        inquiry.runWithStandIns = [=, this, rounds = inquiry.rounds](const Share& share) {
            return runWithTerms(share, share.round + 1 == rounds, isIdentical, insists);
        };
    }
    return inquiry;
}

Array KernelReruns::referenceWith(const std::function<Array(const Array&)>& make) const {
    Replacements replacements;
    for (const BufferIndex buffer : m_data.buffers) {
        replacements[buffer] = make(valuesOf(buffer));
    }
    return referenceOn(replacements);
}

const Array& KernelReruns::valuesOf(BufferIndex buffer) const {
    return m_reference.plan.buffers[buffer].initial.value();
}

/// Buffers that go into few results side by side, as keys and weights do, are thinned out together. Matrices must not
/// be.
bool KernelReruns::isFollowed(BufferIndex buffer) const {
    const std::size_t outputs = m_reference.expected.size();
    return buffer == m_data.buffers.front() ||
           (valuesOf(buffer).size() == followed().size() && outputs * outputs <= followed().size());
}

Array KernelReruns::inOrder(const std::optional<Array>& result) const {
    const Array values = converted(requireAnswer(result), m_type);
    return m_reference.comparison.ordered ? values : sorted(values);
}

Array KernelReruns::referenceOn(const Replacements& replacements) const {
    return inOrder(m_runs.referenceAgain(withReplacements(m_reference.plan, replacements)));
}

/// A product of many factors overflows, vanishes or hardly moves on any stand-ins but ±1.
bool KernelReruns::multiplies() const {
    const Array& expected = m_reference.expected;
    const bool mayBeLong = m_data.fanIn >= 16 || m_reference.isToleranceGiven ||
                           2 * countOf(expected, [](double value) { return !std::isnormal(value); }) >= expected.size();
    // A root mean square is 1 on any signs, so some must also show in the result. A product's do every other time.
    constexpr std::size_t leastRounds = 3;
    constexpr std::size_t mostRounds = 12;
    bool followsSigns = false;
    try {
        for (std::size_t round = 0; mayBeLong && isSigned(followed().type()) && round < mostRounds; ++round) {
            const Array signs = referenceWith([&](const Array& values) { return factorsFor(values, {round}); });
            if (countOf(signs, [](double value) { return std::abs(value) != 1; }) > 0) {
                break;
            }
            followsSigns = followsSigns || countOf(signs, [](double value) { return value < 0; }) > 0;
            if (followsSigns && round + 1 >= leastRounds) {
                return true;
            }
        }
        return false;
    } catch (const CannotTell&) {
        return false;
    }
}

std::optional<Discrepancy> KernelReruns::runWithOnly(const Sample& sample, double identity) const {
    Replacements replacements;
    for (const BufferIndex buffer : m_data.buffers) {
        if (isFollowed(buffer)) {
            replacements[buffer] = keepingOnly(valuesOf(buffer), sample, identity);
        }
    }
    const Array wanted = referenceOn(replacements);
    const Array got = inOrder(m_runs.kernelsAgain(replacements));
    // A reference that does not change with the input is no guide to another input.
    if (got.size() != wanted.size() || (wanted == m_reference.expected && followed().size() > 1)) {
        return std::nullopt;
    }
    const double given = m_reference.isToleranceGiven ? std::min(m_reference.comparison.tolerance, 0.25) : 0;
    const double allowed = identity == 1 ? 0 : std::max(given, std::sqrt(roundoff(m_type)));
    const auto [position, width] = widestGap(got, wanted);
    // A device may flush what lies below the smallest normal number.
    const bool mayBeFlushed = got[position].toDouble() == 0 || wanted[position].toDouble() == 0;
    const double floor = mayBeFlushed ? smallestNormal(m_type) : 4 * spacingAt(0, m_type);
    if (!std::isfinite(width) || width <= std::max(allowed * scaleOf(wanted, position), floor)) {
        return std::nullopt;
    }
    return Discrepancy{position, got[position], wanted[position]};
}

std::optional<Discrepancy> KernelReruns::runWithFactors(const Share& share) const {
    Replacements replacements;
    for (const BufferIndex buffer : m_data.buffers) {
        replacements[buffer] = factorsFor(valuesOf(buffer), isFollowed(buffer) ? share : Share{share.round});
    }
    const Array wanted = referenceOn(replacements);
    const Array got = requireLength(inOrder(m_runs.kernelsAgain(replacements)), wanted.size());
    const auto [position, width] = widestGap(got, wanted);
    if (width == 0) {
        return std::nullopt;
    }
    return Discrepancy{position, got[position], wanted[position], Discrepancy::Force::Suspect};
}

std::optional<Discrepancy> KernelReruns::runWithTerms(const Share& share, bool isLastRound, bool isIdentical,
                                                      bool insists) const {
    using enum Discrepancy::Force;
    const double terms = m_data.fanIn / static_cast<double>(share.parts);
    const double levels = std::clamp(std::sqrt(exactLimit(m_type) / 2 / terms), 1.0, 8.0);
    Replacements replacements;
    for (const BufferIndex buffer : m_data.buffers) {
        replacements[buffer] = termsFor(valuesOf(buffer), isFollowed(buffer) ? share : Share{share.round},
                                        gridFor(valuesOf(buffer), levels, m_type),
                                        share.round == 0 ? Draw::Nearest : Draw::KeepingSigns, buffer.value);
    }
    const Array wanted = referenceOn(replacements);
    const Array got = requireLength(inOrder(m_runs.kernelsAgain(replacements)), wanted.size());
    if (2 * countOf(wanted, [](double value) { return !std::isfinite(value); }) > wanted.size()) {
        throw CannotTell("the reference kernel gives no finite result on other values that would show it");
    }
    const auto [position, width] = widestGap(got, wanted);
    // The first round's stand-ins may all be equal, and have no spread to show.
    if (isLastRound && share.part == 0 && share.end - share.first >= followed().size()) {
        requireInputsToShow(replacements, wanted, terms, isIdentical);
    }
    if (width == 0) {
        return std::nullopt;
    }
    const double largest = std::max(scaleOf(wanted, position), scaleOf(got, position));
    if (insists && width > 16 * roundoff(m_type) * largest) {
        throw CannotTell("the kernels differ from the reference on coarser values too");
    }
    const bool isAlone = countOf(replacements.at(m_data.buffers.front()), [](double value) { return value != 0; }) == 1;
    const double effect = effectOfOneInput(std::move(replacements), wanted, position);
    const bool isExact = looksExact(wanted, largest) && looksExact(got, largest);
    if (width < effect / (isExact ? 64 : 4)) {
        return std::nullopt;
    }
    const double rounding = std::max(8 * terms * roundoff(m_type), m_reference.comparison.tolerance);
    const double ofOneTerm = std::max(std::abs(wanted[position].toDouble()) / 4, 64 * roundoff(m_type) * largest);
    const bool mayRound = width <= (isAlone ? ofOneTerm : rounding * std::max(largest, effect * levels * levels));
    return Discrepancy{position, got[position], wanted[position],
                       isExact && effect > 0 ? Proof
                       : mayRound            ? MayBeRounding
                                             : Suspect};
}

/// Agreeing on stand-ins says nothing if the result would be the same without one of them.
void KernelReruns::requireInputsToShow(const Replacements& replacements, const Array& wanted, double terms,
                                       bool isIdentical) const {
    Replacements none = replacements;
    const Array zeros = Array::filled({followed().type()}, followed().size());
    const Array standIns = std::exchange(none[m_data.buffers.front()], zeros);
    const auto without = m_runs.referenceAgain(withReplacements(m_reference.plan, none));
    if (!without || without->size() != wanted.size() || standIns == zeros) {
        return;
    }
    const auto [position, together] = widestGap(inOrder(without), wanted);
    // A kernel that only picks a value gives the reference's very result, and may well pick a zero.
    if (together == 0 && !isIdentical && wanted != m_reference.expected) {
        throw CannotTell("the reference kernel takes no notice of the values that would show it");
    }
    const double spacing = spacingAt(scaleOf(wanted, position), m_type);
    if (together > 0 && together / terms < spacing && effectOfOneInput(replacements, wanted, position) <= spacing) {
        throw CannotTell("one input is too small a part of the result to show on any values. Try a wider type");
    }
}

/// The largest value that rounding at `position` may be relative to. One that the input has not changed, such as a
/// count beside a mean, is not.
double KernelReruns::scaleOf(const Array& result, std::size_t position) const {
    const Array& before = m_reference.expected;
    double scale = 0;
    forEachValue(result, [&](std::size_t other, double value) {
        if (std::isfinite(value) && std::abs(value) > scale &&
            (other == position || other >= before.size() || value != before[other].toDouble())) {
            scale = std::abs(value);
        }
    });
    return scale;
}

/// How far the reference's result moves without the least of the stand-ins: at `position`, or else where it moves most.
double KernelReruns::effectOfOneInput(Replacements replacements, const Array& wanted, std::size_t position) const {
    Array& values = replacements.at(m_data.buffers.front());
    const auto least = positionOfLeast(values, 0, [](double value) { return std::abs(value); });
    if (!least) {
        return 0;
    }
    values = values.with(*least, Scalar::fromInteger(values.type(), 0));
    const Array without = referenceOn(replacements);
    if (without.size() != wanted.size()) {
        return INFINITY;
    }
    const double there = widestGap(without.slice(position, 1), wanted.slice(position, 1)).width;
    return there > 0 ? there : widestGap(without, wanted).width;
}

} // namespace lanescope::spec
