#pragma once

#include "core/data/element.h"
#include "core/experiment/reference/comparison.h"
#include "core/experiment/reference/fold.h"

#include <cmath>
#include <utility>

/// A tally takes in the terms of a fold one by one, and can say at any point whether a device's value is right.
namespace lanescope::spec {

template <class Element>
class IntegerTally {
public:
    explicit IntegerTally(const Fold& fold)
        : m_operation(fold.combine.operation), m_absolute(fold.absolute),
          m_value(toElement<Element>(fold.combine.identity(scalarTypeOf<Element>))),
          m_unwrapped(static_cast<double>(m_value)) {}

    void add(Element value, Element factor) {
        const bool negated = m_absolute && (std::cmp_less(+value, 0) != std::cmp_less(+factor, 0));
        const auto bits = wide(value) * wide(factor);
        const auto term = static_cast<Element>(negated ? 0 - bits : bits);
        const double trueTerm = static_cast<double>(value) * static_cast<double>(factor) * (negated ? -1 : 1);
        switch (m_operation) {
        case Operation::Sum:
            m_unwrapped += trueTerm;
            return set(wide(m_value) + wide(term));
        case Operation::Product:
            m_unwrapped *= trueTerm;
            return set(wide(m_value) * wide(term));
        case Operation::Min:
            return set(wide(std::min(m_value, term)));
        case Operation::Max:
            return set(wide(std::max(m_value, term)));
        case Operation::And:
            return set(wide(m_value) & wide(term));
        case Operation::Or:
            return set(wide(m_value) | wide(term));
        case Operation::Xor:
            return set(wide(m_value) ^ wide(term));
        }
    }

    [[nodiscard]] Element expected() const { return m_value; }
    [[nodiscard]] bool accepts(Element actual) const { return actual == m_value; }
    [[nodiscard]] double doubtAbout(Element /*actual*/) const { return 0; }
    /// The value without wrapping, to double precision.
    [[nodiscard]] double unwrapped() const { return m_unwrapped; }

    /// Whether it has wrapped around. It is then off by a multiple of the type's range, far more than a double errs.
    [[nodiscard]] bool isRemarkable(Element /*actual*/) const {
        constexpr auto halfRange = static_cast<double>(std::uint64_t{1} << (8 * sizeof(Element) - 1));
        return m_operation <= Operation::Product && std::abs(m_unwrapped - static_cast<double>(m_value)) > halfRange;
    }

private:
    static std::uint64_t wide(Element value) { return static_cast<std::uint64_t>(+value); }
    void set(std::uint64_t bits) { m_value = static_cast<Element>(bits); }

    Operation m_operation;
    bool m_absolute;
    Element m_value;
    double m_unwrapped;
};

/// With unit roundoff u, a sum in which no term passes more than d additions errs by at most
/// ((1 + u)^d - 1) × the sum of the magnitudes, and a product of k terms by (1 + u)^(k - 1) - 1 of its value.
template <class Element>
class FloatingTally {
public:
    using Wide = std::conditional_t<std::is_same_v<Element, double>, long double, double>;

    explicit FloatingTally(const Fold& fold)
        : m_operation(fold.combine.operation), m_absolute(fold.absolute), m_multiplies(fold.times.has_value()),
          m_depth(m_operation == Operation::Sum ? fold.depth : SIZE_MAX),
          m_serial(toElement<Element>(fold.combine.identity(type))), m_exact(static_cast<Wide>(m_serial)),
          m_positive(m_exact), m_negative(m_exact),
          m_growth(std::pow(1 + m_roundoff, static_cast<Wide>(fold.otherRoundings + (m_multiplies ? 1 : 0)))),
          m_allWhole(fold.otherRoundings == 0) {}

    void add(Element value, Element factor) {
        const Wide product = static_cast<Wide>(value) * static_cast<Wide>(factor);
        const Wide term = m_absolute ? std::abs(product) : product;
        // Nothing rounds where the identity is mixed in.
        if (m_operation <= Operation::Product && term == (m_operation == Operation::Sum ? 0 : 1)) {
            return;
        }
        const bool mayRound = m_count > 0 && m_count <= m_depth && !(m_operation == Operation::Product && term == -1);
        m_growth *= mayRound ? 1 + m_roundoff : 1;
        ++m_count;
        if (std::isnan(term)) {
            ++m_nans;
            m_serial = m_operation <= Operation::Product ? static_cast<Element>(term) : m_serial;
        } else if (m_operation == Operation::Sum) {
            addToSum(term);
        } else if (m_operation == Operation::Product) {
            addToProduct(term);
        } else {
            m_exact = m_operation == Operation::Min ? std::min(m_exact, term) : std::max(m_exact, term);
            m_serial = static_cast<Element>(m_exact);
        }
    }

    [[nodiscard]] Wide exact() const {
        if (m_operation <= Operation::Product && m_nans > 0) {
            return NAN;
        }
        if (m_operation == Operation::Product) {
            const Wide magnitude = m_hasZero ? (m_hasInfinity ? NAN : 0) : m_positive * m_negative;
            return std::copysign(magnitude, m_exact);
        }
        return m_exact;
    }

    [[nodiscard]] Wide bound() const {
        const auto count = static_cast<Wide>(m_count);
        const Wide relative = m_growth - 1 + count * std::numeric_limits<Wide>::epsilon();
        if (m_operation == Operation::Product) {
            // What underflow loses, the large factors then magnify.
            return relative * std::abs(exact()) + (mayUnderflow() ? count * m_smallest * m_positive * m_growth : 0);
        }
        const Wide magnitudes = m_positive + m_negative;
        if (m_operation != Operation::Sum || (m_allWhole && magnitudes * m_roundoff <= 1)) {
            return 0;
        }
        return relative * magnitudes + (m_hasTiny ? count * m_smallest : 0);
    }

    [[nodiscard]] bool accepts(Element value) const {
        const auto actual = static_cast<Wide>(value);
        if (m_operation > Operation::Product) {
            // Of NaNs alone, fmin gives NaN, or the identity if that was mixed in.
            return actual == m_exact || (std::isnan(actual) && m_count > 0 && m_nans == m_count);
        }
        if (m_nans > 0) {
            return std::isnan(actual);
        }
        if (std::isfinite(actual)) {
            // A product can outgrow even Wide. Only if it may also underflow is a finite value possible then.
            const bool near = std::isfinite(exact()) ? !(std::abs(actual - exact()) > bound()) : mayUnderflow();
            return !m_hasInfinity && (m_hasZero ? actual == 0 : near);
        }
        const bool above = m_positive * m_growth > m_largest;
        if (m_operation == Operation::Product) {
            return above && (std::isnan(actual) ? m_hasZero || mayUnderflow()
                                                : !m_hasZero && std::signbit(actual) == std::signbit(m_exact));
        }
        const bool below = m_negative * m_growth > m_largest;
        if (std::isnan(actual)) {
            return above && below;
        }
        return actual > 0 ? above && !std::isinf(m_negative) : below && !std::isinf(m_positive);
    }

    /// See RoundedVerdict::doubt. An infinity, a NaN and a product of zero swallow anything.
    [[nodiscard]] double doubtAbout(Element actual) const {
        const Wide doubt = (std::abs(static_cast<Wide>(actual) - exact()) + bound()) /
                           (m_operation == Operation::Product ? std::abs(exact()) : 1);
        return std::isnan(doubt) ? INFINITY : static_cast<double>(doubt);
    }

    [[nodiscard]] Element expected() const { return static_cast<Element>(exact()); }
    /// What a loop over the terms gives in the type itself.
    [[nodiscard]] Element serial() const { return m_serial; }
    [[nodiscard]] bool sawNan() const { return m_nans > 0; }
    [[nodiscard]] bool overflowed(Element actual) const {
        return m_operation <= Operation::Product && !std::isfinite(static_cast<Wide>(actual)) && !m_hasInfinity &&
               !sawNan();
    }
    [[nodiscard]] bool isRemarkable(Element actual) const {
        if (m_operation > Operation::Product) {
            return sawNan();
        }
        return overflowed(actual) ||
               (std::isfinite(static_cast<Wide>(actual)) && (actual != m_serial || actual != expected()));
    }

private:
    static constexpr ScalarType type = scalarTypeOf<Element>;

    [[nodiscard]] bool mayUnderflow() const { return m_negative < m_smallest * m_growth; }

    void addToSum(Wide term) {
        const Wide magnitude = std::abs(term);
        m_exact += term;
        m_positive += term > 0 ? magnitude : 0;
        m_negative += term > 0 ? 0 : magnitude;
        m_serial = static_cast<Element>(m_serial + static_cast<Element>(term));
        m_hasInfinity |= std::isinf(term);
        // Whole numbers add without rounding, in any order, while the type can count that far.
        m_allWhole =
            m_allWhole && magnitude * m_roundoff <= 1 && static_cast<Wide>(static_cast<std::int64_t>(term)) == term;
        // A device may flush tiny floats to zero, and a product of two numbers may underflow on any.
        m_hasTiny |= (type == ScalarType::Float || m_multiplies) && term != 0 && magnitude * m_roundoff < m_smallest;
    }

    void addToProduct(Wide term) {
        const Wide magnitude = std::abs(term);
        m_exact = std::signbit(term) ? -m_exact : m_exact;
        m_hasZero |= term == 0;
        m_hasInfinity |= std::isinf(term);
        (magnitude > 1 ? m_positive : m_negative) *= term == 0 ? 1 : magnitude;
        m_serial = static_cast<Element>(m_serial * static_cast<Element>(term));
    }

    Wide m_roundoff = roundoff(type);
    Wide m_smallest = smallestNormal(type);
    Wide m_largest = Scalar::highest(type).toDouble();
    Operation m_operation;
    bool m_absolute;
    bool m_multiplies;
    std::size_t m_depth;
    Element m_serial;
    /// For a product, only its sign.
    Wide m_exact;
    /// The extremes that a partial result can reach: the sums of the magnitudes of the positive and of the negative
    /// terms, or the products of the magnitudes above and below one.
    Wide m_positive;
    Wide m_negative;
    /// (1 + u)^d for the roundings so far.
    Wide m_growth;
    std::size_t m_count = 0;
    std::size_t m_nans = 0;
    bool m_allWhole;
    bool m_hasTiny = false;
    bool m_hasZero = false;
    bool m_hasInfinity = false;
};

} // namespace lanescope::spec
