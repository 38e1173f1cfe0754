#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

/// A kernel's addresses and tests as polynomials, from one walk through its source. It is rough on purpose: it tells
/// what each argument is for, and a run tells the rest.
namespace lanescope::sketch {

struct Term {
    std::int64_t factor = 1;
    /// Positions in Sketch::unknowns, ascending.
    std::vector<std::uint32_t> unknowns;

    auto operator<=>(const Term&) const = default;
};

using Sum = std::vector<Term>;

struct Unknown {
    enum class Kind : std::uint8_t {
        Argument,
        GlobalId,
        LocalId,
        GroupId,
        GlobalSize,
        GroupSize,
        GroupCount,
        /// What an argument's buffer holds at `left`.
        Loaded,
        /// The iterations that a loop has made.
        Counter,
        /// A variable that starts as `left`, and that a loop changes by other than a fixed step.
        Changing,
        Quotient,
        Remainder,
        /// 2 to the power of `left`.
        Power,
        /// Anything else that is made from `left`.
        Other,
    };

    Kind kind = Kind::Other;
    /// The argument or the dimension. For what a loop changes, a number of its own.
    std::uint32_t index = 0;
    /// They name only earlier unknowns.
    Sum left;
    Sum right;

    auto operator<=>(const Unknown&) const = default;
};

struct Use {
    enum class Kind : std::uint8_t { Read, Write, Update, Atomic, Order, Equality };

    Kind kind = Kind::Read;
    /// An index, or the difference of what is compared.
    Sum value;
    /// The pointer argument that is indexed, or else the number of elements that were declared.
    std::optional<std::uint32_t> argument;
    std::uint32_t extent = 0;
    bool isLocal = false;

    [[nodiscard]] bool isAccess() const { return kind < Kind::Order; }
    auto operator<=>(const Use&) const = default;
};

struct Sketch {
    /// An argument that the kernel never mentions has none.
    std::vector<Unknown> unknowns;
    /// In the order of the source, each once.
    std::vector<Use> uses;
};

} // namespace lanescope::sketch
