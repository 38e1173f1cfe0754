#pragma once

#include "core/data/input.h"
#include "core/program/signature.h"

#include <map>
#include <set>

/// The launch of a kernel that came without one. docs/your-kernel.md says how it is found.
namespace lanescope::bare {

/// A size of the launch, or the value of an argument.
struct Quantity {
    enum class Kind : std::uint8_t { Extent, Items, Groups, GroupSize, Argument };

    Kind kind = Kind::Extent;
    /// A dimension or an argument.
    std::uint32_t index = 0;

    auto operator<=>(const Quantity&) const = default;
};

/// `times` the product of the factors, plus `extra`, so that it holds for other sizes than those that were tried.
struct Length {
    /// Slowest first.
    std::vector<Quantity> factors;
    std::size_t times = 1;
    std::size_t extra = 0;
    /// An argument tells the kernel where the buffer ends.
    bool isTold = false;

    auto operator<=>(const Length&) const = default;
};

/// What a number that the kernel takes stands for.
enum class Role : std::uint8_t {
    Fixed,
    /// How many numbers make a pixel.
    Channels,
    /// An extent that the kernel loops over, as a product does over its inner one.
    Side,
    // These are multiples of a size of the launch.
    Extent,
    Cells,
    GroupSize,
    Groups,
};

struct ValueGuess {
    Role role = Role::Fixed;
    std::uint32_t dimension = 0;
    /// The value or the multiple.
    double number = 2;
    /// It is how far apart two cells are, so zero would make them one.
    bool isDistance = false;
    bool isChosen = false;

    auto operator<=>(const ValueGuess&) const = default;
};

enum class Contents : std::uint8_t { Zeros, Numbers, Flags, Counts, Offsets, Distinct, Sorted };

struct MemoryGuess {
    Contents contents = Contents::Zeros;
    /// Of Numbers.
    std::int64_t lowest = 1;
    std::int64_t highest = 9;
    Length length;
    /// The lengths that its indices suggest.
    std::vector<Length> spans;
    /// Elements that lie side by side in each cell of a matrix.
    std::size_t channels = 1;
    bool holdsIndices = false;
    /// Its values choose cells to update, so a race there may depend on their repeating.
    bool holdsBins = false;
    bool isIndexedByData = false;
    /// The user has set its length, or the kernel overruns the one that it was told.
    bool keepsLength = false;
    /// An index that nothing else in the kernel accounts for. It is never lengthened to hold that.
    std::optional<std::size_t> strayIndex;

    auto operator<=>(const MemoryGuess&) const = default;
};

struct Axis {
    std::size_t group = 1;
    /// How much of the extent each work-item takes or, if that is not zero, each group.
    std::size_t perItem = 1;
    std::size_t perGroup = 0;
    /// How much of the extent the whole launch takes in one step, if the kernel has that as a constant.
    std::size_t sweep = 0;
    /// The kernel cannot tell groups apart, so there is one.
    bool isSingle = false;
    /// That group has to be as wide as the extent.
    bool spansExtent = false;
    /// An argument gives the extent, and the kernel tests ids against it.
    bool isTold = false;
    bool isGuarded = false;
    std::optional<std::size_t> chosenExtent;

    auto operator<=>(const Axis&) const = default;
};

struct Guess {
    std::string kernel;
    std::vector<Axis> axes;
    /// A matrix whose cells are launched in one dimension.
    bool isFlat = false;
    /// The least extent, and what is cut from its last tile.
    std::size_t side = 1;
    std::size_t trim = 0;
    /// A trial has shown that work-items far beyond the extents stay idle, so groups need not divide them.
    bool overhangs = false;
    /// Zero if the kernel needs its group size, and else the size for a long input.
    std::size_t largeGroup = 0;
    bool keepsGroup = false;
    /// Sizes that the source suggests for groups.
    std::vector<std::size_t> groupHints;
    /// By the position of the argument.
    std::map<std::uint32_t, ValueGuess> values;
    std::map<std::uint32_t, MemoryGuess> memories;
    /// The buffer that takes the user's input.
    std::optional<std::uint32_t> input;

    [[nodiscard]] std::size_t tile(std::uint32_t dimension) const;
    [[nodiscard]] std::size_t extent(std::uint32_t dimension) const;
    /// The part of it that gets work-items.
    [[nodiscard]] std::size_t launched(std::uint32_t dimension) const;
    /// Whether the work-item with this global id has no share in the extents.
    [[nodiscard]] bool isSurplus(const std::array<std::size_t, 3>& id) const;
    [[nodiscard]] std::size_t groupSize() const;
    [[nodiscard]] std::size_t itemCount() const;
    [[nodiscard]] double valueOf(const ValueGuess& value) const;
    [[nodiscard]] std::size_t valueOf(Quantity quantity) const;
    /// In elements of the type that the kernel points to.
    [[nodiscard]] std::size_t valueOf(const Length& length) const;

    auto operator<=>(const Guess&) const = default;
};

/// No buffer is guessed or grown to more elements.
inline constexpr std::size_t longestGuess = std::size_t{1} << 22;

/// What the source alone suggests.
Guess firstGuess(const KernelSignature& kernel);

/// The length that holds a reach of so many elements, unless that is a slight overrun of one that the kernel was told.
Length lengthFor(const Guess& guess, const MemoryGuess& memory, std::size_t reach);

/// Whether a reach lies past a length by so little that the kernel is at fault, and not what was guessed.
constexpr bool isNearMiss(std::size_t reach, std::size_t length) {
    return reach > length && 2 * reach < 3 * length;
}

/// What a change of the guess is to mend. Without faults, that is the statements that did not run.
struct Trouble {
    /// The arguments with a bad address or a race. No argument stands for what the kernel declares.
    std::set<std::optional<std::uint32_t>> memories;
    /// Some fault is of another kind, and may have any cause.
    bool hasOtherFaults = false;
};

/// Guesses that differ from this one in one respect that has a say in the trouble, the likeliest first.
std::vector<Guess> neighboursOf(const Guess& guess, const KernelSignature& kernel, const Trouble& trouble);

/// With extents that end well inside the last groups, if the kernel tests its ids in every dimension.
std::optional<Guess> overhanging(const Guess& guess, const KernelSignature& kernel);

/// With smaller groups, if the kernel may do as well with them.
std::optional<Guess> shrunk(const Guess& guess, const KernelSignature& kernel);

} // namespace lanescope::bare
