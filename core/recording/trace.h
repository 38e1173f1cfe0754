#pragma once

#include "core/program/log_format.h"

#include <span>

namespace lanescope {

using logformat::Fault;

/// One work-item passing one site.
struct Event {
    SiteId site;
    GroupIndex group;
    ItemIndex item;
    StepIndex step;
    /// The object accessed, or the variable assigned or read.
    ObjectId object;
    /// Bytes from the object's start, out of bounds if the access is faulty. BadIndex: the index.
    std::int64_t offset = 0;
    Fault fault = Fault::None;
    /// Barrier and Fence: the fence flags. Condition: 1 if it held.
    std::uint8_t flags = 0;
    /// The value is, or derives from, one in global, constant or local memory: it is no mere index.
    bool carriesData = false;

    std::uint32_t firstValueByte = 0;
    std::uint32_t firstLink = 0;
    std::uint16_t valueLinks = 0;
    std::uint16_t addressLinks = 0;
};

/// One execution of one statement by the traced work-items that reach it, aligned by loop iteration.
struct Step {
    enum class Kind : std::uint8_t {
        /// It moves or computes data, or something goes wrong in it.
        Data,
        Barrier,
        /// It only sets indices or tests them.
        Control,
    };

    Kind kind = Kind::Control;
    StatementId statement;
    /// Its events are ordered by site, then group, then work-item.
    EventIndex firstEvent;
    EventIndex endEvent;
    /// The calls that led here, outermost first, by their Enter sites.
    std::vector<SiteId> calls;
    /// The loops around it, through calls too, outermost first, each with its iteration counted from 0.
    std::vector<std::pair<LoopId, std::uint32_t>> iterations;
    /// A barrier that only some work-items of a group reached.
    bool divergent = false;
};

/// From `step` on, a cell holds what `event` wrote.
struct CellWrite {
    /// See cellKey().
    std::uint64_t cell = 0;
    StepIndex step;
    EventIndex event;
};

/// What an object held over time. memory.h reads it.
struct ObjectHistory {
    /// Every access covers whole cells of this size.
    std::uint32_t cellBytes = 1;
    /// Ordered by cell, then step. Where writes race, it follows the order they really had.
    std::vector<CellWrite> writes;
};

/// What some groups did in one pass. The groups step together.
struct Trace {
    /// Ascending.
    std::vector<GroupIndex> groups;
    Table<StepIndex, Step> steps;
    Table<EventIndex, Event> events;
    std::vector<std::byte> valueBytes;
    std::vector<EventIndex> links;
    /// Zero if the kernel uses no sub-groups.
    std::uint32_t subGroupWidth = 0;
    std::uint32_t groupSize = 0;
    /// Objects that share a buffer share the history of their Binding::storage. Empty if there are no groups.
    Table<ObjectId, ObjectHistory> histories;

    /// The position of a group in `groups`, if it is traced.
    [[nodiscard]] std::optional<std::size_t> slotOf(GroupIndex group) const;

    /// Tells a byte of an object apart from the same byte in other groups' or work-items' copies of the object.
    [[nodiscard]] std::uint64_t cellKey(Space space, std::size_t slot, ItemIndex item, std::uint64_t offset) const {
        const std::uint64_t owner = space == Space::Private ? slot * groupSize + item.value
                                    : space == Space::Local ? slot
                                                            : 0;
        return (owner << 32) + offset;
    }

    [[nodiscard]] std::span<const Event> eventsOf(const Step& step) const {
        return {events.data() + step.firstEvent.value, events.data() + step.endEvent.value};
    }

    /// The value loaded, stored, assigned or computed. For an Atomic, what it found and returned.
    [[nodiscard]] std::span<const std::byte> valueOf(const Event& event, const Site& site) const {
        return {valueBytes.data() + event.firstValueByte, site.type.bytes};
    }

    /// What a Store, Assign or Atomic left behind.
    [[nodiscard]] std::span<const std::byte> writtenBy(const Event& event, const Site& site) const {
        const std::size_t skipped = site.kind == SiteKind::Atomic ? site.type.bytes : 0;
        return {valueBytes.data() + event.firstValueByte + skipped, site.type.bytes};
    }

    /// The events that supplied the value. For a Load, the writes it saw: none if the value is older than the pass,
    /// was never written, or came from a group that was not traced. For an Atomic, its operands and the write it
    /// saw. For a Collective, the sources in every lane that it combines.
    [[nodiscard]] std::span<const EventIndex> valueSourcesOf(const Event& event) const {
        return {links.data() + event.firstLink, event.valueLinks};
    }

    /// The events that computed the address, or chose between values.
    [[nodiscard]] std::span<const EventIndex> addressSourcesOf(const Event& event) const {
        return {links.data() + event.firstLink + event.valueLinks, event.addressLinks};
    }
};

} // namespace lanescope
