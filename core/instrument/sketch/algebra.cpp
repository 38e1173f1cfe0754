#include "core/instrument/sketch/algebra.h"

#include <algorithm>

namespace lanescope::sketch {
namespace {

constexpr std::size_t mostTerms = 24;
constexpr std::size_t highestDegree = 5;
constexpr std::int64_t largestFactor = std::int64_t{1} << 30;
constexpr std::size_t mostUses = 512;

} // namespace

Sum constant(std::int64_t number) {
    return number == 0 ? Sum() : Sum{{.factor = std::clamp(number, -largestFactor, largestFactor)}};
}

std::optional<std::int64_t> constantIn(const Sum& sum) {
    if (sum.empty()) {
        return 0;
    }
    return sum.size() == 1 && sum.front().unknowns.empty() ? std::optional(sum.front().factor) : std::nullopt;
}

Sum Algebra::unknown(const Unknown& wanted) {
    using enum Unknown::Kind;
    const auto [place, isNew] = m_positions.emplace(wanted, static_cast<std::uint32_t>(m_positions.size()));
    if (isNew) {
        const bool varies =
            (wanted.kind >= GlobalId && wanted.kind <= GroupId) || wanted.kind == Counter || wanted.kind == Changing;
        const Variety own = wanted.kind == Loaded ? Variety::Data : varies ? Variety::Varying : Variety::Fixed;
        m_varieties.push_back(std::max({own, varietyOf(wanted.left), varietyOf(wanted.right)}));
        m_sketch.unknowns.push_back(wanted);
    }
    return {{.unknowns = {place->second}}};
}

Sum Algebra::fresh(Unknown::Kind kind, const Sum& start) {
    return unknown({kind, static_cast<std::uint32_t>(m_positions.size()), start});
}

Sum Algebra::blend(const Sum& first, const Sum& second) {
    std::set<std::uint32_t> parts;
    for (const Sum* sum : {&first, &second}) {
        for (const Term& term : *sum) {
            parts.insert(term.unknowns.begin(), term.unknowns.end());
        }
    }
    Unknown blended;
    for (const std::uint32_t part : parts) {
        blended.left.push_back({.unknowns = {part}});
    }
    return unknown(blended);
}

Sum Algebra::tidy(const Sum& terms) {
    std::map<std::vector<std::uint32_t>, std::int64_t> factors;
    for (const Term& term : terms) {
        factors[term.unknowns] += std::clamp(term.factor, -largestFactor, largestFactor);
    }
    Sum sum;
    for (const auto& [unknowns, factor] : factors) {
        if (factor != 0) {
            sum.push_back({std::clamp(factor, -largestFactor, largestFactor), unknowns});
        }
    }
    const auto isTooHigh = [](const Term& term) { return term.unknowns.size() > highestDegree; };
    return sum.size() > mostTerms || std::ranges::any_of(sum, isTooHigh) ? blend(sum) : sum;
}

Sum Algebra::add(const Sum& first, const Sum& second) {
    Sum terms = first;
    terms.insert(terms.end(), second.begin(), second.end());
    return tidy(terms);
}

Sum Algebra::subtract(const Sum& first, const Sum& second) {
    return add(first, multiply(second, constant(-1)));
}

/// A group's id times its size is where its global ids start.
void Algebra::joinIds(Term& term) {
    const auto find = [&](Unknown::Kind kind, std::uint32_t dimension) {
        return std::ranges::find_if(term.unknowns, [&](std::uint32_t position) {
            return m_sketch.unknowns[position].kind == kind && m_sketch.unknowns[position].index == dimension;
        });
    };
    for (std::uint32_t dimension = 0; dimension < 3; ++dimension) {
        const auto id = find(Unknown::Kind::GroupId, dimension);
        const auto size = find(Unknown::Kind::GroupSize, dimension);
        if (id != term.unknowns.end() && size != term.unknowns.end()) {
            *id = unknown({Unknown::Kind::GlobalId, dimension}).front().unknowns.front();
            term.unknowns.erase(size);
        }
    }
    std::ranges::sort(term.unknowns);
}

Sum Algebra::multiply(const Sum& first, const Sum& second) {
    Sum terms;
    for (const Term& left : first) {
        for (const Term& right : second) {
            Term product{left.factor * right.factor, left.unknowns};
            product.unknowns.insert(product.unknowns.end(), right.unknowns.begin(), right.unknowns.end());
            joinIds(product);
            terms.push_back(std::move(product));
        }
    }
    return tidy(terms);
}

Sum Algebra::divide(const Sum& dividend, const Sum& divisor) {
    const auto top = constantIn(dividend);
    const auto bottom = constantIn(divisor);
    if (top && bottom && *bottom != 0) {
        return constant(*top / *bottom);
    }
    return bottom == 1 ? dividend : unknown({Unknown::Kind::Quotient, 0, dividend, divisor});
}

Sum Algebra::remainder(const Sum& dividend, const Sum& divisor) {
    const auto top = constantIn(dividend);
    const auto bottom = constantIn(divisor);
    return top && bottom && *bottom != 0 ? constant(*top % *bottom)
                                         : unknown({Unknown::Kind::Remainder, 0, dividend, divisor});
}

Sum Algebra::power(const Sum& exponent) {
    const auto known = constantIn(exponent);
    return known ? constant(std::int64_t{1} << std::clamp<std::int64_t>(*known, 0, 30))
                 : unknown({Unknown::Kind::Power, 0, exponent});
}

Algebra::Variety Algebra::varietyOf(const Sum& sum) const {
    Variety variety = Variety::Fixed;
    for (const Term& term : sum) {
        for (const std::uint32_t position : term.unknowns) {
            variety = std::max(variety, m_varieties[position]);
        }
    }
    return variety;
}

bool Algebra::saysMore(const Sum& first, const Sum& second) const {
    return varietyOf(second) > varietyOf(first) || varietyOf(second) == Variety::Data ||
           (constantIn(first) && !second.empty());
}

Sum Algebra::copyOf(const Sum& sum) {
    const bool isLoaded = sum.size() == 1 && sum.front().unknowns.size() == 1 &&
                          m_sketch.unknowns[sum.front().unknowns.front()].kind == Unknown::Kind::Loaded;
    return isLoaded ? sum : fresh(Unknown::Kind::Changing, blend(sum));
}

void Algebra::record(Use use) {
    // The first access to each argument counts however long the kernel is.
    const bool hasRoom = m_recorded.size() < mostUses ||
                         (use.argument && std::ranges::count(m_sketch.uses, use.argument, &Use::argument) == 0);
    if (hasRoom && m_recorded.insert(use).second) {
        m_sketch.uses.push_back(std::move(use));
    }
}

} // namespace lanescope::sketch
