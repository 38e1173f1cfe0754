#pragma once

#include "core/recording/recording.h"

#include <unordered_map>

namespace lanescope::diagram {

using StorageIndex = Index<struct StorageTag>;
using ValueIndex = Index<struct ValueTag>;
using DependencyIndex = Index<struct DependencyTag>;

/// A buffer, an array or a variable.
struct Storage {
    std::string name;
    Space space = Space::Global;
    ValueType element;
    std::optional<BufferIndex> buffer;
    /// In elements. For private memory, those of one work-item.
    std::int64_t length = 0;
    /// It stands for a buffer as a pass that was not traced left it.
    bool isResult = false;
    /// What the program calls it, unless the pass was not traced.
    ObjectId object;
    /// As its buffer's.
    std::uint32_t binaryDigits = 0;

    [[nodiscard]] bool isVariable() const { return space == Space::Private && length == 1; }
};

/// One value of one element. All who write an element in one step make one value.
struct Value {
    enum class Origin : std::uint8_t {
        /// No traced write made it.
        Older,
        Written,
        /// An atomic found it, from a group that ran ahead on the device and writes it in a later step.
        Received,
    };
    enum class Content : std::uint8_t { Known, Unset, OutOfBounds };

    StorageIndex memory;
    /// Whose copy of the memory it is in: see DataFlow::ownerOf().
    std::uint32_t owner = 0;
    std::int64_t index = 0;
    Origin origin = Origin::Older;
    Content content = Content::Unset;
    /// The write that made it, or the access that strayed to it. Absent for what was there before the pass.
    std::optional<EventIndex> event;
    /// The step that writes it, receives it or strays to it.
    StepIndex step;
    std::uint32_t firstByte = 0;
    /// What made it, if not a plain copy.
    std::optional<SiteId> operation;
    /// A sub-group or work-group function that it passed through.
    std::optional<SiteId> collective;

    [[nodiscard]] bool isWritten() const { return origin == Origin::Written; }
    [[nodiscard]] bool strays() const { return content == Content::OutOfBounds; }
};

/// One value goes into another.
struct Dependency {
    ValueIndex from;
    ValueIndex to;
    /// The load or atomic that fetched the value, which knows what the device really read.
    std::optional<EventIndex> load;
    /// It chose where the value goes or comes from, and did not supply it.
    bool address = false;
};

/// What one event does to one element.
struct Access {
    ValueIndex value;
    EventIndex event;
};

struct Reading : Access {
    /// Otherwise the step only uses or tests what `event` wrote or loaded.
    bool isLoad = false;
    /// For a value that a condition tested: whether the condition held.
    std::optional<bool> outcome;
};

/// What a step does, in the order of its events.
struct Action {
    std::vector<Reading> readings;
    std::vector<Access> writes;
    DependencyIndex firstDependency;
    DependencyIndex endDependency;
};

/// Which values one pass reads and makes, and which go into which. It knows nothing of where they are drawn.
struct DataFlow {
    PassIndex pass;
    /// Empty if the kernel was not traced. There are then only memories: its buffers before and after.
    std::vector<GroupIndex> groups;
    std::uint32_t groupSize = 1;

    Table<StorageIndex, Storage> memories;
    Table<ValueIndex, Value> values;
    Table<DependencyIndex, Dependency> dependencies;
    Table<StepIndex, Action> actions;
    /// For each event, the first value that it wrote.
    Table<EventIndex, std::optional<ValueIndex>> written;
    std::vector<std::byte> bytes;
    /// For each memory, its values from before the pass, by keyOf().
    Table<StorageIndex, std::unordered_map<std::uint64_t, ValueIndex>> olderValues;

    [[nodiscard]] std::span<const std::byte> bytesOf(const Value& value) const {
        return {bytes.data() + value.firstByte, memories[value.memory].element.bytes};
    }
    /// The position of an event's group among `groups`.
    [[nodiscard]] std::uint32_t slotOf(const Event& event) const;
    /// The slot for local memory, the work-item counted through all slots for private memory, and otherwise 0.
    [[nodiscard]] std::uint32_t ownerOf(StorageIndex memory, const Event& event) const;
    /// Its index, except that all which stray far from a memory count as one element just beyond its end.
    [[nodiscard]] std::int64_t nearIndexOf(const Value& value) const;
    /// The number by which a user knows it: its index or, for a variable, its work-item.
    [[nodiscard]] std::int64_t numberOf(const Value& value) const;
    /// Tells the elements of a memory apart.
    [[nodiscard]] std::uint64_t keyOf(const Value& value) const;
    /// The first value that an event of a step wrote or read.
    [[nodiscard]] std::optional<ValueIndex> valueOf(EventIndex event, StepIndex step) const;

    /// Adds a value, which holds what its element did before the pass, if that is known.
    ValueIndex add(const PassRecord& record, Value value);
    /// What an element held before the pass. It is added if need be, so a layout can show what no access touches.
    ValueIndex older(const PassRecord& record, const Value& element);
};

DataFlow buildFlow(const Recording& recording, PassIndex pass);

} // namespace lanescope::diagram
