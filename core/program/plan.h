#pragma once

#include "core/base/index.h"
#include "core/data/shape.h"
#include "core/program/image.h"
#include "core/program/source.h"
#include "core/program/staging.h"

#include <array>
#include <map>
#include <optional>
#include <set>
#include <variant>

namespace lanescope {

/// A global buffer, as flat scalars whatever type the kernels see it as.
struct Buffer {
    std::string name;
    ScalarType type = ScalarType::Int;
    /// May be zero.
    std::size_t length = 0;
    /// What the host uploads. Without it the buffer starts as zeros that count as never written.
    std::optional<Array> initial;
    bool readOnly = false;
    bool writeOnly = false;
    /// It holds the user's input, so its cells can be edited.
    bool isInput = false;
    /// What the experiment, the data file or the user states. shapeOf() knows more.
    ArrayShape shape;
    /// The picture writes its values with this many binary digits, or in decimal if it is zero.
    std::uint32_t binaryDigits = 0;
};

struct LocalArgument {
    std::size_t bytes = 0;
};

struct ValueArgument {
    std::vector<std::byte> bytes;
};

struct NullArgument {};

/// A 2-D image, whose pixels are the first numbers of a buffer, row by row.
struct ImageArgument {
    BufferIndex buffer;
    std::size_t width = 0;
    std::size_t height = 0;
    /// Its type is the buffer's.
    ImageFormat format;
};

using PassArgument =
    std::variant<BufferIndex, LocalArgument, ValueArgument, NullArgument, ImageArgument, SamplerArgument>;

using Extent = std::array<std::size_t, 3>;

struct NdRange {
    std::uint32_t dimensions = 1;
    /// A non-zero multiple of `local` in each dimension.
    Extent global{1, 1, 1};
    Extent local{1, 1, 1};
    Extent offset{};

    [[nodiscard]] std::size_t groupSize() const { return local[0] * local[1] * local[2]; }
    [[nodiscard]] std::size_t itemCount() const { return global[0] * global[1] * global[2]; }
    [[nodiscard]] std::size_t groupCount() const { return itemCount() / groupSize(); }
    [[nodiscard]] Extent groupCounts() const {
        return {global[0] / local[0], global[1] / local[1], global[2] / local[2]};
    }
};

/// The host writes, fills or copies into `length` elements of a buffer, from `first` on.
struct Transfer {
    BufferIndex target;
    std::size_t first = 0;
    std::size_t length = 0;
    /// Of the target's type: a value for each element, or one for all. Empty for a copy.
    Array values;
    /// A copy takes this buffer's bytes, from its element `sourceFirst` on. The two parts do not overlap.
    std::optional<BufferIndex> source;
    std::size_t sourceFirst = 0;
};

/// One kernel launch.
struct Pass {
    std::string kernel;
    /// A few words on what it does: "reduce · 16 → 2".
    std::string label;
    NdRange range;
    std::vector<PassArgument> arguments;
    /// What the host does before the launch, in order.
    std::vector<Transfer> transfers;
    /// The bit that the picture underlines in values that it writes in binary.
    std::optional<std::uint32_t> markedBit = {};
};

/// Words for the statements whose text contains `statement`. In `text` and `row`, "{name}" quotes a variable of
/// the kernel or one of Plan::words, and "{items}" the active work-items: "work-items 0–3".
struct Caption {
    /// Empty for any function.
    std::string function;
    std::string statement;
    std::string text;
    /// The label of the statement's row in the diagram: "stride {s}".
    std::string row;

    bool operator==(const Caption&) const = default;
};

/// Steps that start folded into one. It names a loop, a range of statements, a helper or a routine.
struct FoldRule {
    /// Where the loop, the range or the call stands. Empty for any function.
    std::string function;
    /// Words of the loop's first line, or of a statement directly in it.
    std::string loop;
    /// Words of the range's first and last statements.
    std::string from;
    std::string to;
    std::string call;
    std::string routine;
    /// As Caption::text.
    std::string text;
    /// It starts open instead, unless it is a very long loop.
    bool open = false;
    /// For a routine: an argument of its last kernel. While the fold is closed, the picture is that buffer after each
    /// call, in rows that are labelled as by Caption::row.
    std::string shows = {};
    std::string row = {};

    bool operator==(const FoldRule&) const = default;
};

/// The passes that one call of an experiment's routine made.
struct RoutineCall {
    std::string name;
    PassIndex firstPass;
    PassIndex endPass;
};

/// Where the result is after the last pass.
struct ResultPlace {
    BufferIndex buffer;
    std::size_t first = 0;
    std::size_t length = 0;
    /// If set, the device decides the length, and leaves it in this buffer's first element.
    std::optional<BufferIndex> lengthFrom;
};

/// The promise that the result is a reduction or a scan of a buffer, which lineage can then test.
struct Aggregation {
    enum class Kind : std::uint8_t { Reduction, ExclusiveScan, InclusiveScan };

    Kind kind = Kind::Reduction;
    BufferIndex input;
    /// Combining a value twice changes nothing, as with min, max, and, or.
    bool idempotent = false;
};

/// An experiment with every choice made and every size worked out: exactly what to run.
struct Plan {
    std::string title;
    ProgramSource source;
    Table<BufferIndex, Buffer> buffers;
    Table<PassIndex, Pass> passes;
    std::optional<ResultPlace> result;
    std::optional<Aggregation> aggregation;

    std::vector<Caption> captions;
    /// What captions may quote besides variables: the parameters, and words for the operator such as "verb".
    std::map<std::string, std::string> words;
    /// How to draw `combine`: "+", "×", "max".
    std::string combineSymbol;
    /// What the host does after the last launch.
    std::vector<Transfer> closingTransfers;
    std::vector<FoldRule> folds;
    /// Outer calls come before those that they make.
    std::vector<RoutineCall> routineCalls;
    Staging staging = {};

    /// With the index after the last pass, the closing ones.
    [[nodiscard]] const std::vector<Transfer>& transfersBefore(PassIndex pass) const {
        return pass < passes.endKey() ? passes[pass].transfers : closingTransfers;
    }
};

/// The buffer that is passed, as itself or as an image.
inline std::optional<BufferIndex> bufferOf(const PassArgument& argument) {
    if (const auto* image = std::get_if<ImageArgument>(&argument)) {
        return image->buffer;
    }
    const auto* buffer = std::get_if<BufferIndex>(&argument);
    return buffer != nullptr ? std::optional(*buffer) : std::nullopt;
}

inline std::set<BufferIndex> buffersOf(const Pass& pass) {
    std::set<BufferIndex> buffers;
    for (const PassArgument& argument : pass.arguments) {
        if (const auto buffer = bufferOf(argument)) {
            buffers.insert(*buffer);
        }
    }
    return buffers;
}

} // namespace lanescope
