#pragma once

#include "core/analysis/lineage.h"
#include "core/recording/memory.h"

#include <mutex>

namespace lanescope {

/// What supplied a value, one link back.
struct Origins {
    /// One that is used twice is listed twice.
    std::vector<EventPlace> events;
    std::vector<BufferCell> uploaded;
    /// A group that is not traced wrote some of it.
    bool untraced = false;
};

/// The links of all a recording's traces, joined across passes through the buffers. The recording must outlive it.
class FlowGraph {
public:
    explicit FlowGraph(const Recording& recording);

    [[nodiscard]] const Recording& recording() const { return m_recording; }
    [[nodiscard]] const Trace& traceOf(PassIndex pass) const { return *m_recording.passes[pass].trace; }
    [[nodiscard]] const Event& eventAt(EventPlace place) const { return traceOf(place.pass).events[place.event]; }
    [[nodiscard]] const Site& siteAt(EventPlace place) const { return m_recording.program->sites[eventAt(place).site]; }
    [[nodiscard]] const Bindings& bindingsOf(PassIndex pass) const { return m_memories[pass].bindings(); }

    /// Numbers the events of all passes from zero.
    [[nodiscard]] std::size_t numberOf(EventPlace place) const {
        return m_firstNumbers[place.pass] + place.event.value;
    }
    [[nodiscard]] std::size_t eventCount() const { return m_firstNumbers.back(); }

    template <class Visitor>
    void forEachEvent(Visitor visit) const {
        for (PassIndex pass; pass < m_recording.passes.endKey(); ++pass) {
            for (EventIndex event; event < traceOf(pass).events.endKey(); ++event) {
                visit(EventPlace{pass, event});
            }
        }
    }

    [[nodiscard]] Origins originsOf(EventPlace place) const;
    [[nodiscard]] Origins originsOf(BufferCell cell) const;
    /// The elements of a buffer that an access covers, as they stood before its pass. None for other events.
    [[nodiscard]] std::vector<BufferCell> cellsOf(EventPlace place) const;

    /// All the events behind some, those included, each after its sources. Racing values may seem to feed each
    /// other; such a cycle is cut where it is entered.
    [[nodiscard]] std::vector<EventPlace> ancestorsOf(const std::vector<EventPlace>& events) const;
    /// All the events that some go on to feed, those included, ascending.
    [[nodiscard]] std::vector<EventPlace> descendantsOf(std::vector<EventPlace> events) const;
    /// The loads and atomics that saw what a cell held.
    [[nodiscard]] std::vector<EventPlace> readersOf(BufferCell cell) const;
    /// The accesses whose address some events chose with data, ascending.
    [[nodiscard]] std::vector<EventPlace> steeredBy(const std::vector<EventPlace>& events) const;
    /// The events that chose an access's address with data.
    [[nodiscard]] std::vector<EventPlace> choosersOf(EventPlace place) const;

private:
    /// Links the other way round. They are listed once, when first needed, so that further questions are quick.
    template <class Source>
    class Consumers {
    public:
        /// `sourcesOf` gives those of one event.
        template <class SourcesOf, class Visitor>
        void forEachOf(const Source& source, const FlowGraph& graph, SourcesOf sourcesOf, Visitor visit);

    private:
        std::once_flag m_listed;
        std::vector<std::pair<Source, EventPlace>> m_links;
    };

    [[nodiscard]] bool usesWhatItFinds(EventPlace place) const;
    void addOrigins(BufferCell cell, Origins& origins) const;
    [[nodiscard]] bool sawWriteInPass(EventPlace reader, BufferCell cell) const;

    const Recording& m_recording;
    Table<PassIndex, Memory> m_memories;
    Table<PassIndex, std::size_t> m_firstNumbers;
    /// Atomic exchanges whose result nothing uses. For the flow of values they are plain stores.
    std::vector<bool> m_blindSites;
    mutable Consumers<EventPlace> m_fed;
    mutable Consumers<EventPlace> m_steered;
    /// Of each cell, whatever the pass.
    mutable Consumers<BufferCell> m_readers;
};

/// What Lineage answers, for many events at once.
Flow flowBehind(const FlowGraph& graph, const Origins& start);
Flow flowAhead(const FlowGraph& graph, std::vector<EventPlace> start);

} // namespace lanescope
