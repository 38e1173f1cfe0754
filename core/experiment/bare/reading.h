#pragma once

#include "core/experiment/bare/guess.h"

#include <set>

namespace lanescope::bare {

using sketch::Sum;
using sketch::Term;
using sketch::Unknown;
using sketch::Use;
using Positions = std::set<std::uint32_t>;

/// A term, taken apart.
struct Stride {
    std::int64_t factor = 1;
    /// The integer arguments that it is multiplied by.
    std::vector<std::uint32_t> arguments;
    /// Its other unknowns that are the same for all work-items, and the last of those that are not.
    std::vector<std::uint32_t> sizes;
    std::optional<std::uint32_t> varying;

    [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(std::abs(factor)); }
};

/// An argument is what an id or a counter stays below: the two are compared, or the argument is the pitch of its rows.
struct Bound {
    std::uint32_t argument = 0;
    std::uint32_t unknown = 0;
    /// The argument is so many times the unknown's range.
    std::size_t scale = 1;
    bool isCompared = false;
    /// The argument that it is multiplied by there.
    std::optional<std::uint32_t> partner;
    /// What is compared is a place in a matrix.
    bool isOfCells = false;
};

/// Answers questions on a kernel's sketch.
class Reading {
public:
    explicit Reading(const KernelSignature& kernel);

    const KernelSignature& kernel;
    const std::vector<Use>& uses;

    [[nodiscard]] const Unknown& unknown(std::uint32_t position) const { return kernel.sketch.unknowns.at(position); }
    [[nodiscard]] bool is(std::optional<std::uint32_t> position, Unknown::Kind kind) const;
    [[nodiscard]] bool is(std::optional<std::uint32_t> position, Unknown::Kind kind, std::uint32_t index) const;
    [[nodiscard]] bool mentions(Unknown::Kind kind, std::uint32_t index) const;
    [[nodiscard]] bool usesLocalMemory() const;

    [[nodiscard]] std::vector<Stride> stridesOf(const Sum& sum) const;
    /// The indices of the unknowns of one kind that have a say in a sum. Where a value was loaded from has none.
    [[nodiscard]] Positions sourcesOf(const Sum& sum, Unknown::Kind kind) const;
    /// The same, for all addresses and tests.
    [[nodiscard]] Positions steering(Unknown::Kind kind) const;
    [[nodiscard]] const std::vector<Bound>& bounds() const { return m_bounds; }
    /// It multiplies something that varies, in an address.
    [[nodiscard]] bool isPitch(std::uint32_t argument) const { return m_pitches.contains(argument); }

private:
    [[nodiscard]] std::vector<std::pair<Stride, std::size_t>> limitsIn(const Sum& sum, std::size_t scale) const;
    void findComparedBounds(const Sum& difference);
    void findPitches(const Sum& address);

    std::vector<std::set<std::pair<Unknown::Kind, std::uint32_t>>> m_sources;
    std::vector<bool> m_varies;
    std::vector<Bound> m_bounds;
    Positions m_pitches;
};

bool isWholeNumber(const KernelParameter& parameter);

/// What the steps of an index into a matrix are multiples of, if that is the size of a pixel, and else 1.
std::size_t channelsIn(const Reading& reading, const Use& use);

// The parts of firstGuess(), in their order.
void guessAxes(const Reading& reading, Guess& guess);
void guessValues(const Reading& reading, Guess& guess);
void guessGroups(const Reading& reading, Guess& guess);
void guessContents(const Reading& reading, Guess& guess);
void guessLengths(const Reading& reading, Guess& guess);

/// The dimension of the launch that an id counts along, if it does along one.
std::optional<std::uint32_t> dimensionOf(const Reading& reading, const Guess& guess, std::uint32_t unknown);

} // namespace lanescope::bare
