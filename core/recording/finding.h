#pragma once

#include "core/program/program_map.h"

namespace lanescope {

enum class FindingKind : std::uint8_t {
    Race,
    OutOfBounds,
    MisalignedAccess,
    UninitializedRead,
    BarrierDivergence,
    AsyncCopy,
    ReadOnlyWrite,
    DivisionByZero,
    RunawayLoop,
    DroppedInput,
    Overflow,
    LostFraction,
    NotFinite,
    UnwrittenOutput,
    DivisionOverflow,
    MissingReturn,
    DanglingPointer,
    BadLane,
    ImageFormat,
    BadSampler,
    FailedAssertion,
};

/// As the command line prints it: "out-of-bounds".
std::string_view nameOf(FindingKind kind);

/// One work-item at one site: enough to find its event in a trace of its group.
struct Witness {
    GroupIndex group;
    ItemIndex item;
    SiteId site;
    /// How often the work-item had passed the site before, if known. Otherwise the first access at `offset` is meant.
    std::optional<std::uint32_t> occurrence;
    ObjectId object;
    std::int64_t offset = 0;
};

/// One cause, however often it struck.
struct Finding {
    FindingKind kind = FindingKind::Race;
    /// One sentence in the program's own names.
    std::string message;
    /// One sentence on what to change.
    std::string remedy;
    std::vector<SourceLocation> locations;
    /// The buffer, array or variable concerned, if there is one.
    std::string buffer;
    std::uint64_t count = 1;
    /// Where the example in the message happened. The first witness is the one to go to.
    PassIndex pass;
    std::vector<Witness> witnesses;
    /// The kinds of fault that followed from this one or another, and are therefore not reported.
    std::vector<FindingKind> consequences;
};

/// Something that breaks no rule, but may explain a wrong or odd result.
struct Clue {
    enum class Kind : std::uint8_t {
        WrongCells,
        FirstWrongValue,
        /// What sets the wrong values apart from the right ones, or from the reference kernel's.
        Difference,
        NeverRead,
        NeverWritten,
        Arithmetic,
    };

    Kind kind = Kind::WrongCells;
    std::string text;
    /// The first is where the witness is.
    std::vector<SourceLocation> locations;
    PassIndex pass;
    std::optional<Witness> witness;
};

/// As the command line prints it: "never-read".
std::string_view nameOf(Clue::Kind kind);

} // namespace lanescope
