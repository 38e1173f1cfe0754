#pragma once

#include "core/program/sketch.h"

#include <map>
#include <set>

namespace lanescope::sketch {

Sum constant(std::int64_t number);
std::optional<std::int64_t> constantIn(const Sum& sum);

/// Works out sums, and collects them in a sketch. What grows too large becomes an unknown of its own.
class Algebra {
public:
    Sum unknown(const Unknown& wanted);
    /// An unknown that is like no other.
    Sum fresh(Unknown::Kind kind, const Sum& start = {});
    /// Something that is made from both.
    Sum blend(const Sum& first, const Sum& second = {});

    Sum add(const Sum& first, const Sum& second);
    Sum subtract(const Sum& first, const Sum& second);
    Sum multiply(const Sum& first, const Sum& second);
    Sum divide(const Sum& dividend, const Sum& divisor);
    Sum remainder(const Sum& dividend, const Sum& divisor);
    Sum power(const Sum& exponent);

    /// Of two values that a variable may have, whether the second says more: data more than ids, ids more than the
    /// rest.
    [[nodiscard]] bool saysMore(const Sum& first, const Sum& second) const;
    /// The sum itself if it is one loaded value, or else a blend of it.
    Sum copyOf(const Sum& sum);

    void record(Use use);
    Sketch finish() && { return std::move(m_sketch); }

private:
    enum class Variety : std::uint8_t { Fixed, Varying, Data };

    [[nodiscard]] Variety varietyOf(const Sum& sum) const;
    Sum tidy(const Sum& terms);
    void joinIds(Term& term);

    Sketch m_sketch;
    std::vector<Variety> m_varieties;
    std::map<Unknown, std::uint32_t> m_positions;
    std::set<Use> m_recorded;
};

} // namespace lanescope::sketch
