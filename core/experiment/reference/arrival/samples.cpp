#include "core/experiment/reference/arrival/samples.h"

#include "core/experiment/reference/comparison.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

namespace lanescope::spec {
namespace {

/// Few enough to sort, and to try them all.
constexpr std::size_t fewTerms = 4096;

struct Term {
    std::size_t position = 0;
    double weight = 0;
    /// Terms on different sides can cancel: by sign, and in a product also by being below one.
    unsigned side = 0;

    bool operator==(const Term&) const = default;
};

/// Passes over the identity, which cannot be lost.
template <class Use>
void forEachTerm(const Fold& fold, Use use) {
    const bool isSum = fold.combine.operation == Operation::Sum;
    visitType(fold.input.type(), [&]<class Element>(Element) {
        const auto values = fold.input.as<Element>();
        const auto factors = fold.times ? fold.times->as<Element>() : std::span<const Element>();
        for (std::size_t position = 0; position < values.size(); ++position) {
            const double term =
                static_cast<double>(values[position]) * (factors.empty() ? 1 : static_cast<double>(factors[position]));
            const double magnitude = std::isnan(term) ? INFINITY : std::abs(term);
            if (term != (isSum ? 0 : 1)) {
                use(Term{position, isSum ? magnitude : std::abs(std::log(magnitude)),
                         (term < 0 ? 1U : 0U) + (!isSum && magnitude < 1 ? 2U : 0U)});
            }
        }
    });
}

std::vector<Term> allTermsOf(const Fold& fold) {
    std::vector<Term> terms;
    forEachTerm(fold, [&](const Term& term) { terms.push_back(term); });
    return terms;
}

/// The side, the exponent and the first bits of the weight.
constexpr unsigned classBits = 2 + 11 + 7;
std::size_t classOf(const Term& term) {
    return (std::size_t{term.side} << (classBits - 2)) |
           (std::bit_cast<std::uint64_t>(term.weight) >> (65 - classBits));
}

struct Census {
    /// The first term of each class.
    std::vector<Term> typical;
    /// The first, the last, and each side's lightest and heaviest.
    std::vector<Term> extreme;
};

Census censusOf(const Fold& fold) {
    Census census;
    std::vector<bool> seen(std::size_t{1} << classBits);
    std::array<std::optional<std::pair<Term, Term>>, 4> ends;
    Term last;
    forEachTerm(fold, [&](const Term& term) {
        if (!seen[classOf(term)]) {
            seen[classOf(term)] = true;
            census.typical.push_back(term);
        }
        auto& [lightest, heaviest] = ends[term.side] ? *ends[term.side] : ends[term.side].emplace(term, term);
        lightest = term.weight < lightest.weight ? term : lightest;
        heaviest = term.weight > heaviest.weight ? term : heaviest;
        last = term;
    });
    if (!census.typical.empty()) {
        census.extreme = {census.typical.front(), last};
    }
    for (const auto& pair : ends) {
        if (pair) {
            census.extreme.insert(census.extreme.end(), {pair->first, pair->second});
        }
    }
    return census;
}

std::vector<Sample> packed(std::vector<Term> terms, const Fold& fold) {
    const ScalarType type = fold.input.type();
    const bool isSum = fold.combine.operation == Operation::Sum;
    const double mostInAll = isSum ? Scalar::highest(type).toDouble() / 2 : -std::log(smallestNormal(type)) / 2;
    const auto shows = [&](double weight, std::size_t count, double total) {
        const double rounding = static_cast<double>(count + spareRoundings) * roundoff(type) * (isSum ? total : 1);
        // A device may flush what lies below the smallest normal number.
        return weight > 2 * rounding && (!isSum || weight >= smallestNormal(type));
    };
    std::ranges::sort(terms, {}, [](const Term& term) { return std::pair(term.weight, term.position); });
    terms.erase(std::unique(terms.begin(), terms.end()), terms.end());

    std::vector<Sample> samples;
    double lightest = 0;
    double total = 0;
    for (const Term& term : terms) {
        if (!samples.empty() && total + term.weight <= mostInAll &&
            shows(lightest, samples.back().size() + 1, total + term.weight)) {
            samples.back().push_back(term.position);
            total += term.weight;
        } else if (std::isinf(term.weight) || shows(term.weight, 1, term.weight)) {
            samples.push_back({term.position});
            lightest = total = term.weight;
        }
    }
    return samples;
}

} // namespace

bool everyLossShows(const Fold& fold, double doubt) {
    bool isOneSided = true;
    std::optional<unsigned> side;
    std::size_t count = 0;
    forEachTerm(fold, [&](const Term& term) {
        isOneSided = isOneSided && side.value_or(term.side) == term.side;
        side = term.side;
        ++count;
    });
    if (count == 0 || (isOneSided && doubt == 0)) {
        return true;
    }
    if (!isOneSided || count > fewTerms) {
        return false;
    }
    std::vector<Term> terms = allTermsOf(fold);
    std::ranges::sort(terms, {}, &Term::weight);
    return terms.front().weight > doubt &&
           std::ranges::adjacent_find(terms, [&](const Term& lighter, const Term& heavier) {
               return heavier.weight != lighter.weight && !(heavier.weight - lighter.weight > doubt);
           }) == terms.end();
}

std::vector<Sample> samplesOf(const Fold& fold) {
    const std::size_t length = fold.input.size();
    const std::size_t mostSamples = std::clamp<std::size_t>((std::size_t{1} << 20) / (length + 1), 2, 12);
    if (length <= fewTerms) {
        if (auto samples = packed(allTermsOf(fold), fold); samples.size() <= mostSamples) {
            return samples;
        }
    }
    const Census census = censusOf(fold);
    for (unsigned merged = 0;; ++merged) {
        std::map<std::size_t, Term> typical;
        for (const Term& term : census.typical) {
            typical.try_emplace(classOf(term) >> merged, term);
        }
        std::vector<Term> terms = census.extreme;
        for (const auto& [key, term] : typical) {
            terms.push_back(term);
        }
        if (auto samples = packed(std::move(terms), fold); samples.size() <= mostSamples || merged == classBits) {
            return samples;
        }
    }
}

} // namespace lanescope::spec
