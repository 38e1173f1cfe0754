#pragma once

#include "core/recording/binding.h"
#include "ui/figure/flow/flow.h"

namespace lanescope::diagram {

/// A load, or an earlier write of the same work-item, whose value goes into another.
struct Source {
    EventIndex event;
    bool address = false;
};

/// How a value came about, seen through the operations of its statement.
struct Derivation {
    std::vector<Source> sources;
    std::optional<SiteId> operation;
    std::optional<SiteId> collective;
};

/// The events of a trace that move data: all accesses to shared memory, and those to private memory that hold more than
/// an index.
class Accesses {
public:
    Accesses(const Recording& recording, PassIndex pass);

    [[nodiscard]] const Table<StorageIndex, Storage>& memories() const { return m_memories; }
    [[nodiscard]] const Site& siteOf(EventIndex event) const { return m_program.sites[m_trace.events[event].site]; }
    [[nodiscard]] bool writes(EventIndex event) const { return m_deeds[event] == Deed::Write; }
    /// An atomic that adds zero to watch an element only loads.
    [[nodiscard]] bool loads(EventIndex event) const { return m_deeds[event] == Deed::Load; }
    /// For an event that loads or writes.
    [[nodiscard]] StorageIndex memoryOf(const Event& event) const { return m_memoryOfObject[event.object].value(); }
    /// The traced writes whose values a load found.
    [[nodiscard]] std::span<const EventIndex> writesSeenBy(EventIndex load) const;
    /// Reuses the storage of `into`.
    void derive(EventIndex event, Derivation& into) const;

private:
    enum class Deed : std::uint8_t { None, Load, Write };

    void addMemory(const Plan& plan, const Bindings& bindings, ObjectId id);
    void classify(const Step& step);
    [[nodiscard]] bool movesData(const Event& event) const;
    [[nodiscard]] bool onlyReads(const Event& event) const;
    void follow(EventIndex index, bool address, Derivation& into) const;
    void followSources(EventIndex index, bool address, Derivation& into) const;
    void followAddress(const Event& event, Derivation& into) const;

    const ProgramMap& m_program;
    const Trace& m_trace;
    Table<EventIndex, Deed> m_deeds;
    Table<StorageIndex, Storage> m_memories;
    Table<ObjectId, std::optional<StorageIndex>> m_memoryOfObject;
};

} // namespace lanescope::diagram
