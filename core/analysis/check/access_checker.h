#pragma once

#include "core/analysis/check/carried_values.h"
#include "core/analysis/check/race/sync_graph.h"
#include "core/analysis/check/reporter.h"
#include "core/analysis/check/shared_memory.h"
#include "core/recording/event_reader.h"

namespace lanescope {

/// What the checks of one pass share.
struct PassState {
    const ProgramMap& program;
    Consequences consequences;
    Reporter reporter;
    CarriedValues carried;
    Clock clock;
    Suspicions suspicions;
    SyncGraph sync{program};
    /// A group whose race needs a detailed log to be explained.
    std::optional<GroupIndex> unclearRace;
};

/// A buffer between passes.
struct CheckedBuffer {
    std::uint64_t bytes = 0;
    std::uint32_t elementBytes = 1;
    bool readOnly = false;
    bool writeOnly = false;
    ByteBits written;
    /// The same by element, as BufferState::writtenBits.
    std::optional<Array> writtenElements;
    /// What it holds as a pass begins. Absent for zeros.
    std::optional<Array> contents;
    /// The bytes that an earlier fault has left with undefined values.
    ByteBits spoiled;
};

/// Takes each access of a pass to the memory that it touches.
class AccessChecker {
public:
    AccessChecker(PassState& state, const Pass& pass, const Bindings& bindings,
                  const Table<BufferIndex, CheckedBuffer>& buffers);

    [[gnu::always_inline]] void load(RawEvent event, std::uint32_t bytes, Stamp stamp) {
        const Target& target = targetOf(event, bytes);
        if (target.shared != nullptr && !m_hasCopies && !target.writeOnly) [[likely]] {
            const Access access = accessOf(event, bytes, stamp);
            target.shared->load(access, [&] { return meetUnset(access); });
        } else {
            accessSlowly(event, stamp);
        }
    }

    [[gnu::always_inline]] void store(RawEvent event, std::uint32_t bytes, Stamp stamp) {
        const Target& target = targetOf(event, bytes);
        if (target.shared != nullptr && !m_hasCopies && !target.readOnly) [[likely]] {
            target.shared->store(accessOf(event, bytes, stamp), event.accessValues());
        } else {
            accessSlowly(event, stamp);
        }
    }

    /// Whether there are undefined values about, so that every event must be followed before it is checked.
    [[nodiscard]] bool isWary() const { return m_state.consequences.any() || m_state.carried.any(); }
    void follow(RawEvent event, SiteKind kind, Stamp stamp);

    void atomic(RawEvent event, std::uint32_t bytes, Stamp stamp);
    void declare(RawEvent event, Stamp stamp);

    /// The asynchronous accesses that follow belong to the copy with this event's bit.
    void startCopy(Stamp stamp, std::uint32_t eventBit);
    void awaitCopies(std::uint32_t eventBits);

    /// `ranToEnd` unless the group diverged or was stopped.
    void endGroup(bool ranToEnd);

    /// Null if the pass does not use the buffer.
    [[nodiscard]] SharedMemory* memoryOf(BufferIndex buffer) const;
    /// Buffers and the program's own global variables.
    [[nodiscard]] std::vector<SharedMemory*> globalMemories() const;

private:
    struct Target {
        /// Null for private memory.
        SharedMemory* shared = nullptr;
        std::uint64_t bytes = 0;
        bool readOnly = false;
        bool writeOnly = false;
        /// For private memory, the bytes of each work-item in turn.
        ByteBits written;
    };

    struct Copy {
        Stamp start;
        std::uint32_t eventBit = 0;
        std::vector<Access> accesses;
    };

    [[gnu::always_inline]] Target& targetOf(RawEvent event, std::uint32_t bytes) {
        const ObjectId object = event.header().object();
        if (object >= m_targets.endKey() || std::uint64_t{event.words[1]} + bytes > m_targets[object].bytes)
            [[unlikely]] {
            throwDamagedLog();
        }
        return m_targets[object];
    }

    static Access accessOf(RawEvent event, std::uint32_t bytes, Stamp stamp) {
        return {stamp, event.header().object(), event.words[1], bytes};
    }

    [[nodiscard]] SharedMemory::Description describe(ObjectId object, const Pass& pass,
                                                     const Table<BufferIndex, CheckedBuffer>& buffers) const;
    void accessSlowly(RawEvent event, Stamp stamp);
    void checkPermission(const Target& target, const Access& access, const Site& site);
    void accessPrivate(Target& target, const Access& access, const Site& site);
    /// A load has met unset bytes. Gives whether that is a fault as it stands.
    bool meetUnset(const Access& load);
    void keepUsedReads();
    void land(Copy& copy);

    PassState& m_state;
    const Bindings& m_bindings;
    std::size_t m_groupSize;
    Table<ObjectId, Target> m_targets;
    std::vector<std::unique_ptr<SharedMemory>> m_memories;
    std::vector<Copy> m_copies;
    bool m_hasCopies = false;
    /// From its first atomic on, a group may rightly read what is written only later in the replay.
    bool m_sawAtomic = false;
};

} // namespace lanescope
