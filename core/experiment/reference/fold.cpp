#include "core/experiment/reference/fold.h"

#include "core/base/ascii.h"
#include "core/experiment/reference/tally.h"

#include <fmt/core.h>

namespace lanescope::spec {
namespace {

std::string nounOf(const Fold& fold) {
    return fold.times ? "dot product" : std::string(fold.combine.noun);
}

std::string subjectOf(const Fold& fold) {
    if (fold.kind != Aggregation::Kind::Reduction) {
        return fold.kind == Aggregation::Kind::InclusiveScan ? "Inclusive scan" : "Exclusive scan";
    }
    return capitalised(fold.segment > 0 ? "each " + nounOf(fold) : nounOf(fold));
}

/// `what` is "The sum" or "The sum at index 5".
template <class Element>
std::string remarkOn(const IntegerTally<Element>& tally, Element /*actual*/, const std::string& what) {
    constexpr auto type = scalarTypeOf<Element>;
    const double value = tally.unwrapped();
    const auto truth = std::abs(value) < 0x1p53 ? fmt::format("{:.0f}", value)
                       : std::isfinite(value)   ? fmt::format("about {:.3g}", value)
                                                : "beyond 1e308";
    return fmt::format("{} overflows: it is really {}, and {} holds {} to {}, so it wraps around to {}. Choose a wider "
                       "type to see the true value.",
                       what, truth, nameOf(type), Scalar::lowest(type).toString(), Scalar::highest(type).toString(),
                       toScalar(tally.expected()).toString());
}

template <class Element>
std::string remarkOn(const FloatingTally<Element>& tally, Element actual, const std::string& what) {
    constexpr auto type = scalarTypeOf<Element>;
    if (tally.sawNan()) {
        return "The input has NaN, which min and max pass over, as fmin and fmax do.";
    }
    if (tally.overflowed(actual)) {
        return fmt::format("{} overflows: on the way it passes {}, the largest {}, and becomes {}.", what,
                           Scalar::highest(type).toString(), nameOf(type), toScalar(actual).toString());
    }
    return fmt::format("{} is {} on the device and {} in a serial loop; without rounding it is {:.{}g}. Each {} "
                       "operation rounds, so their order matters. Rounding can explain an error of up to {:.3g}.",
                       what, toScalar(actual).toString(), toScalar(tally.serial()).toString(), tally.exact(),
                       2 * sizeof(Element) + 4, nameOf(type), tally.bound());
}

/// Goes through the input once, writing the expected values and checking the device's.
template <class Element>
class FoldWalk {
public:
    using Tally = std::conditional_t<isFloatingElement<Element>, FloatingTally<Element>, IntegerTally<Element>>;

    FoldWalk(const Fold& fold, const Array& result, std::span<Element> expected, RoundedVerdict& verdict)
        : m_fold(fold), m_result(result.as<Element>()), m_expected(expected), m_verdict(verdict) {}

    void walk() {
        using enum Aggregation::Kind;
        const auto input = m_fold.input.as<Element>();
        const auto factors = m_fold.times ? m_fold.times->as<Element>() : std::span<const Element>();
        const auto kind = m_fold.kind;
        const bool everyValue = m_fold.first == 0 && m_fold.run >= m_fold.stride;
        const bool restarts = m_fold.segment > 0 || m_fold.heads;
        const Tally fresh(m_fold);
        Tally tally = fresh;
        for (std::size_t index = 0; index < input.size(); ++index) {
            if (restarts && index > 0 && startsSegment(index)) {
                if (kind == Reduction) {
                    check(tally);
                }
                tally = fresh;
            }
            if (kind == ExclusiveScan) {
                check(tally);
            }
            if (everyValue || (index >= m_fold.first && (index - m_fold.first) % m_fold.stride < m_fold.run)) {
                tally.add(input[index], factors.empty() ? Element{1} : factors[index]);
            }
            if (kind == InclusiveScan) {
                check(tally);
            }
        }
        if (m_position < m_expected.size()) {
            check(tally);
        }
    }

private:
    [[nodiscard]] bool startsSegment(std::size_t index) const {
        return (m_fold.segment > 0 && index % m_fold.segment == 0) ||
               (m_fold.heads && (*m_fold.heads)[index].bits != 0);
    }

    void check(const Tally& tally) {
        const auto position = m_position++;
        m_expected[position] = tally.expected();
        if (m_verdict.firstWrong || position >= m_result.size()) {
            return;
        }
        m_verdict.doubt = std::max(m_verdict.doubt, tally.doubtAbout(m_result[position]));
        if (!tally.accepts(m_result[position])) {
            m_verdict.firstWrong = position;
        } else if (m_verdict.remarks.empty() && tally.isRemarkable(m_result[position])) {
            remark(tally, position);
        }
    }

    /// Takes a copy and stays out of line, so that the loop can keep its tally in registers.
    [[gnu::noinline]] void remark(Tally tally, std::size_t position) {
        const auto where = m_expected.size() == 1 ? "" : fmt::format(" at index {}", position);
        m_verdict.remarks.push_back(remarkOn(tally, m_result[position], "The " + nounOf(m_fold) + where));
    }

    const Fold& m_fold;
    std::span<const Element> m_result;
    std::span<Element> m_expected;
    RoundedVerdict& m_verdict;
    std::size_t m_position = 0;
};

} // namespace

RoundedVerdict judgeFold(const Fold& fold, const Array& result) {
    const bool reduces = fold.kind == Aggregation::Kind::Reduction;
    const auto count = fold.input.size();
    const auto length = !reduces ? count : fold.segment > 0 ? (count + fold.segment - 1) / fold.segment : 1;
    RoundedVerdict verdict;
    verdict.expected = Array::build(result.type(), length, [&](std::span<std::byte> bytes) {
        visitType(result.type(), [&]<class Element>(Element) {
            FoldWalk<Element>(fold, result, elementsIn<Element>(bytes), verdict).walk();
        });
    });
    conclude(verdict, result, subjectOf(fold), reduces && fold.segment == 0);
    // A wrapped sum under a plain tick would pass for the true one.
    if (verdict.verified && !isFloating(result.type()) && !verdict.remarks.empty()) {
        verdict.headline += " (overflow)";
    }
    if (reduces && count == 0 && length == 1) {
        verdict.remarks.push_back(fmt::format("With no values, the {} is the operator's identity.", nounOf(fold)));
    }
    // An exclusive scan of min or max starts with an infinity, which is no news.
    const bool startsInfinite = fold.kind == Aggregation::Kind::ExclusiveScan && fold.combine.isIdempotent();
    if (!startsInfinite) {
        remarkOnSpecialValues(verdict, result);
    }
    return verdict;
}

} // namespace lanescope::spec
