#pragma once

#include "core/base/index.h"
#include "core/program/signature.h"

#include <optional>
#include <variant>

namespace lanescope {

using ObjectId = Index<struct ObjectTag>;
using SiteId = Index<struct SiteTag>;
using StatementId = Index<struct StatementTag>;
using LoopId = Index<struct LoopTag>;

enum class Language : std::uint8_t { OpenClC, Cuda };

/// Something that holds values: the memory behind a kernel's pointer argument, an array, or a variable.
struct Object {
    enum class Kind : std::uint8_t {
        /// What a kernel's pointer argument points to, or the pixels of its image. The launch gives the size.
        /// An image has one object for each type of pixel that it is launched with.
        Argument,
        /// Declared memory, reached by Load, Store and Atomic sites. Private arrays and structs are of this
        /// kind, and so is a variable that may be read unset, is assigned in parts, or has its address taken.
        Declared,
        /// Any other private variable, written by Assign sites. Most reads of it leave no event.
        Variable,
        /// A variable that stands for what a helper returns.
        Result,
    };

    std::string name;
    Kind kind = Kind::Variable;
    Space space = Space::Private;
    ValueType element;
    /// Array dimensions, outermost first. Empty for a single value and for an Argument.
    std::vector<std::uint32_t> extents;
    /// Zero for an Argument.
    std::uint64_t bytes = 0;
    /// The function that declares it. Empty at program scope, where it always starts with a value.
    std::string function;
    /// For an Argument, its position among the kernel's parameters.
    std::uint32_t parameter = 0;
    SourceLocation location;
};

struct Loop {
    SourceLocation location;
    /// What the loop counts with: variables that its header reads or steps and that it changes.
    std::vector<ObjectId> variables;
};

struct Statement {
    enum class Kind : std::uint8_t {
        Plain,
        /// The test of an `if`, a `switch` or a loop.
        Condition,
        /// The third clause of a `for`, and the end of any loop's iteration.
        Advance,
        /// A kernel taking its arguments.
        Entry,
    };

    Kind kind = Kind::Plain;
    /// Inside a macro, where the macro was used.
    SourceLocation location;
    std::uint32_t lastLine = 0;
    /// As written, with white space folded.
    std::string text;
    std::string function;
    /// The loops of its function that contain it, outermost first.
    std::vector<LoopId> loops;
};

enum class SiteKind : std::uint8_t {
    // Logged when checking and when tracing.
    Load,
    Store,
    Atomic,
    /// Private memory comes into scope with no value.
    Declare,
    Barrier,
    Fence,
    /// A sub_group_* or work_group_* function that passes values between work-items.
    Collective,
    /// The start of an asynchronous copy, whose elements follow as Loads and Stores marked `asynchronous`.
    CopyStart,
    CopyWait,
    /// A `return`, `break`, `continue` or `goto`, logged only where it passes over a meeting point. It is no step.
    Jump,
    /// An index beyond a row or a field. The access that uses it follows, with Fault::Subobject.
    BadIndex,
    /// A pointer that was made from a field of a struct has left it. The access follows, with Fault::Subobject.
    FieldOverrun,
    /// Coordinates outside an image. The access follows, at the nearest pixel and with Fault::Subobject.
    BadPixel,
    /// The image's format or the sampler leaves an access undefined.
    ImageMisuse,
    DivisionByZero,
    /// The lowest value of a signed type is divided by -1.
    DivisionOverflow,
    /// The value of a call is used, though the helper came to its end without a `return`.
    MissingReturn,
    /// The condition of an `assert` does not hold.
    FailedAssertion,
    /// The work-item was stopped in this loop. Nothing follows in its log.
    Runaway,
    // Logged only when tracing.
    Assign,
    /// A read of a Variable under `?:`, `&&` or `||`, or of a helper's Result.
    Read,
    /// A call of `combine`.
    Operation,
    /// The mask with which `select`, or `?:` on vectors, chooses between values that were both computed. It is no step.
    Choice,
    /// Values go where they cannot be followed: to `printf`. It is no step.
    Output,
    Condition,
    /// The end of one iteration of a loop.
    Iterate,
    /// The sites between an Enter and its Leave are the helper's.
    Enter,
    Leave,
    // Logged only where ProgramSource::watchesArithmetic, and only when the operation goes wrong.
    Operand,
    /// The value of an operation that is not the true one. Its sources are its Operands.
    Mishap,
};

enum class Scope : std::uint8_t { WorkGroup, SubGroup };

/// What an Atomic does to its cell. Increments are additions, and flags are exchanged and stored.
enum class AtomicOperation : std::uint8_t {
    None,
    Load,
    Store,
    Exchange,
    CompareExchange,
    Add,
    Subtract,
    Min,
    Max,
    And,
    Or,
    Xor,
};

enum class MemoryOrder : std::uint8_t { Relaxed, Acquire, Release, AcquireRelease, Sequential };

constexpr bool acquires(MemoryOrder order) {
    return order != MemoryOrder::Relaxed && order != MemoryOrder::Release;
}

constexpr bool releases(MemoryOrder order) {
    return order != MemoryOrder::Relaxed && order != MemoryOrder::Acquire;
}

/// The work-items that an atomic, a fence or a barrier's fence reaches, from the fewest to the most.
enum class MemoryScope : std::uint8_t { WorkItem, SubGroup, WorkGroup, Device };

/// Whose values a Collective combines, within its scope.
enum class Exchange : std::uint8_t { All, UpToOwn, BeforeOwn, OneLane };

/// A site stands for its latest event in the same work-item, if that is newer than the consuming site's
/// previous event; if not, it was in a branch not taken. A variable stands for its latest Assign.
using Source = std::variant<SiteId, ObjectId>;

/// A place in the program that logs an event each time a work-item passes it. Within a function, sites are
/// numbered in the order they run, a loop's Iterate last, so work-items that took different paths meet again
/// if the one at the lowest site always goes first.
struct Site {
    SiteKind kind = SiteKind::Load;
    StatementId statement;
    SourceLocation location;
    /// The expression as written: "scratch[lid + s]".
    std::string text;
    /// Of the value loaded, stored, assigned or computed.
    ValueType type;
    /// Load and Store: what the address is known to be a multiple of. Zero stands for the value's size.
    std::uint32_t alignment = 0;
    /// What made the value, if not a plain copy: "+", "max", "combine", "atomic_add", "sub_group_reduce_add".
    std::string operation;
    /// What supplied the value. A source that is used twice is listed twice.
    std::vector<Source> valueSources;
    /// What computed the address, or chose between the values of a `?:`.
    std::vector<Source> addressSources;

    /// Assign and Read: the variable.
    ObjectId variable;
    /// Iterate and Runaway: the loop, unless it is made with `goto`.
    std::optional<LoopId> loop;
    /// BadIndex: the number of elements there are.
    std::uint32_t extent = 0;
    /// Barrier and Collective: who meets there.
    Scope scope = Scope::WorkGroup;
    Exchange exchange = Exchange::All;
    AtomicOperation atomic = AtomicOperation::None;
    /// Atomic, Fence and Barrier. The memory that the last two order is in the flags of their events.
    MemoryOrder order = MemoryOrder::Relaxed;
    MemoryScope memoryScope = MemoryScope::Device;
    /// The order of a CompareExchange that fails.
    MemoryOrder failureOrder = MemoryOrder::Relaxed;

    bool isVolatile = false;
    /// The Load and the Store of `+=`, `++` and the like.
    bool update = false;
    bool asynchronous = false;
    /// Barrier and Collective: only the lanes in a mask take part, and that mask is the last word of the event.
    bool masked = false;
};

/// All that is known of a program without running it. Events in a log point into these tables.
struct ProgramMap {
    /// The program's files, then any that they include.
    std::vector<SourceFile> files;
    /// Every kernel in the program, launched or not.
    std::vector<KernelSignature> kernels;
    /// Arguments and Declared objects come first: `memoryObjects` of them.
    Table<ObjectId, Object> objects;
    std::uint32_t memoryObjects = 0;
    Table<LoopId, Loop> loops;
    Table<StatementId, Statement> statements;
    Table<SiteId, Site> sites;
    Language language = Language::OpenClC;
};

} // namespace lanescope
