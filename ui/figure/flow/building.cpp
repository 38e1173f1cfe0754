#include "ui/figure/flow/accesses.h"

#include <algorithm>
#include <cstring>
#include <set>

namespace lanescope::diagram {
namespace {

class FlowBuilder {
public:
    FlowBuilder(const Recording& recording, DataFlow& flow)
        : m_record(recording.passes[flow.pass]), m_trace(*m_record.trace), m_accesses(recording, flow.pass),
          m_flow(flow), m_newest(m_accesses.memories().size()), m_firstWrites(m_trace.events.size()) {
        flow.memories = m_accesses.memories();
        flow.actions.resize(m_trace.steps.size());
        flow.written.resize(m_trace.events.size());
    }

    /// All writes come first, since a load may have found that of a later step.
    void build(bool allGroupsTraced) {
        for (EventIndex event; event < m_trace.events.endKey(); ++event) {
            if (m_accesses.writes(event)) {
                addWrite(event);
            }
        }
        settleSharedValues(allGroupsTraced);
        for (StepIndex step; step < m_trace.steps.endKey(); ++step) {
            link(step);
        }
    }

private:
    /// The first element that an access touches, and how many it does.
    [[nodiscard]] std::pair<Value, std::int64_t> elementsOf(EventIndex index) const {
        const Event& event = m_trace.events[index];
        const StorageIndex memory = m_accesses.memoryOf(event);
        const std::int64_t size = m_flow.memories[memory].element.bytes;
        Value first{memory, m_flow.ownerOf(memory, event), (event.offset - (event.offset < 0 ? size - 1 : 0)) / size};
        if (event.fault != Fault::None) {
            first.content = Value::Content::OutOfBounds;
            return {first, 1};
        }
        return {first, (event.offset + m_accesses.siteOf(index).type.bytes - 1) / size - first.index + 1};
    }

    ValueIndex addValue(Value value, Value::Origin origin, EventIndex event, StepIndex step) {
        value.origin = origin;
        value.event = event;
        value.step = step;
        return m_flow.add(m_record, value);
    }

    /// Takes the part of an access's bytes that falls on a value.
    void fill(ValueIndex index, const Event& event, std::span<const std::byte> bytes) {
        Value& value = m_flow.values[index];
        const std::int64_t size = m_flow.memories[value.memory].element.bytes;
        const std::int64_t offset = event.offset - value.index * size;
        const std::int64_t first = std::max<std::int64_t>(offset, 0);
        const std::int64_t end = std::min(offset + std::ssize(bytes), size);
        if (!value.strays() && first < end) {
            std::memcpy(&m_flow.bytes[value.firstByte + first], &bytes[first - offset], end - first);
            value.content = Value::Content::Known;
        }
    }

    void overwrite(const Value& value, std::span<const std::byte> bytes) {
        std::ranges::copy(bytes, &m_flow.bytes[value.firstByte]);
    }

    void addWrite(EventIndex index) {
        const Event& event = m_trace.events[index];
        std::vector<Access>& writes = m_flow.actions[event.step].writes;
        m_firstWrites[index] = static_cast<std::uint32_t>(writes.size());
        for (auto [element, count] = elementsOf(index); count-- > 0; ++element.index) {
            const auto [newest, isFirst] = m_newest[element.memory].try_emplace(m_flow.keyOf(element));
            if (isFirst || m_flow.values[newest->second].step != event.step) {
                const ValueIndex value = addValue(element, Value::Origin::Written, index, event.step);
                // A write to part of an element leaves the rest as it was.
                if (!isFirst) {
                    overwrite(m_flow.values[value], m_flow.bytesOf(m_flow.values[newest->second]));
                }
                newest->second = value;
            }
            fill(newest->second, event, m_trace.writtenBy(event, m_accesses.siteOf(index)));
            writes.push_back({newest->second, index});
            m_flow.written[index] = writes[m_firstWrites[index]].value;
        }
    }

    [[nodiscard]] std::span<const Access> writesOf(EventIndex event) const {
        if (!m_flow.written[event]) {
            return {};
        }
        const auto rest = std::span(m_flow.actions[m_trace.events[event].step].writes).subspan(m_firstWrites[event]);
        return {rest.begin(), std::ranges::find_if(rest, [&](const Access& write) { return write.event != event; })};
    }

    /// Where many wrote one element, it holds the write that none of the others saw: the last to happen on the device.
    void settleSharedValues(bool allGroupsTraced) {
        const auto isAtomic = [this](EventIndex event) { return m_accesses.siteOf(event).kind == SiteKind::Atomic; };
        std::vector<bool> overtaken(m_trace.events.size());
        for (EventIndex index; index < m_trace.events.endKey(); ++index) {
            if (m_flow.written[index] && isAtomic(index)) {
                for (const EventIndex seen : m_trace.valueSourcesOf(m_trace.events[index])) {
                    overtaken[seen.value] =
                        overtaken[seen.value] || m_trace.events[seen].step == m_trace.events[index].step;
                }
            }
        }
        for (EventIndex index; index < m_trace.events.endKey(); ++index) {
            if (m_flow.written[index] && isAtomic(index) && !overtaken[index.value]) {
                const Event& event = m_trace.events[index];
                fill(*m_flow.written[index], event, m_trace.writtenBy(event, m_accesses.siteOf(index)));
            }
        }
        // Groups step together in the trace but not on the device, so the buffer has the last word.
        for (StorageIndex index; index < m_newest.endKey() && allGroupsTraced; ++index) {
            const Storage& memory = m_flow.memories[index];
            for (const auto& newest : m_newest[index]) {
                if (const Value& value = m_flow.values[newest.second]; memory.buffer && !value.strays()) {
                    const std::size_t size = memory.element.bytes;
                    overwrite(value, m_record.after[*memory.buffer].values.bytes().subspan(value.index * size, size));
                }
            }
        }
    }

    /// The value that only this load knows of: it strayed, or it is an atomic that found the write of a later step.
    std::optional<ValueIndex> ownValueOf(EventIndex load, const Value& element, std::span<const EventIndex> seen) {
        const Event& event = m_trace.events[load];
        const Site& site = m_accesses.siteOf(load);
        const bool ahead =
            site.kind == SiteKind::Atomic && !seen.empty() && m_trace.events[seen.front()].step > event.step;
        if (!ahead && !element.strays()) {
            return std::nullopt;
        }
        const auto [own, isNew] = m_ownValues.try_emplace(load.value);
        if (isNew) {
            own->second = ahead ? addValue(element, Value::Origin::Received, seen.front(), event.step)
                                : addValue(element, Value::Origin::Older, load, event.step);
            fill(own->second, event, m_trace.valueOf(event, site));
        }
        return own->second;
    }

    std::optional<ValueIndex> valueFoundBy(EventIndex load, const Value& element) {
        const std::span<const EventIndex> seen = m_accesses.writesSeenBy(load);
        std::optional<ValueIndex> found = ownValueOf(load, element, seen);
        if (found) {
            return found;
        }
        for (const EventIndex event : seen) {
            for (const Access& write : writesOf(event)) {
                if (m_flow.values[write.value].index == element.index) {
                    found = std::max(found.value_or(write.value), write.value);
                }
            }
        }
        // Private memory may hold an index, which is no value of the flow.
        const Storage& memory = m_flow.memories[element.memory];
        if (found || (memory.space == Space::Private && !seen.empty())) {
            return found;
        }
        const ValueIndex older = m_flow.older(m_record, element);
        // What the program itself declares is known only from the loads of it.
        if (!memory.buffer && memory.space != Space::Local && memory.space != Space::Private) {
            fill(older, m_trace.events[load], m_trace.valueOf(m_trace.events[load], m_accesses.siteOf(load)));
        }
        return older;
    }

    /// What an event gave its user. It is valid until the next call.
    std::span<const ValueIndex> valuesBehind(EventIndex event) {
        m_found.clear();
        if (m_accesses.writes(event)) {
            std::ranges::transform(writesOf(event), std::back_inserter(m_found), &Access::value);
            return m_found;
        }
        for (auto [element, count] = elementsOf(event); count-- > 0; ++element.index) {
            if (const std::optional<ValueIndex> value = valueFoundBy(event, element)) {
                m_found.push_back(*value);
            }
        }
        return m_found;
    }

    void link(StepIndex step) {
        Action& action = m_flow.actions[step];
        const auto addReadings = [&](EventIndex event, std::optional<bool> outcome) {
            for (const ValueIndex value : valuesBehind(event)) {
                action.readings.push_back({{value, event}, !outcome, outcome});
            }
        };
        action.firstDependency = m_flow.dependencies.endKey();
        for (EventIndex event = m_trace.steps[step].firstEvent; event < m_trace.steps[step].endEvent; ++event) {
            if (m_accesses.writes(event)) {
                linkWrite(event);
            } else if (m_accesses.loads(event)) {
                addReadings(event, std::nullopt);
            } else if (m_accesses.siteOf(event).kind == SiteKind::Condition && m_trace.events[event].carriesData) {
                m_accesses.derive(event, m_derivation);
                if (!m_derivation.sources.empty()) {
                    addReadings(m_derivation.sources.front().event, m_trace.events[event].flags != 0);
                }
            }
        }
        action.endDependency = m_flow.dependencies.endKey();
    }

    /// The lanes of a vector stay apart, whether it is copied whole or put together from as many values.
    void linkWrite(EventIndex event) {
        const std::span<const Access> targets = writesOf(event);
        m_accesses.derive(event, m_derivation);
        for (const Access& target : targets) {
            m_flow.values[target.value].operation = m_derivation.operation;
            m_flow.values[target.value].collective = m_derivation.collective;
        }
        const bool assembled = !m_derivation.operation &&
                               std::ranges::count(m_derivation.sources, false, &Source::address) == std::ssize(targets);
        std::size_t supplied = 0;
        for (const Source& source : m_derivation.sources) {
            supplied += source.address ? 0 : 1;
            const auto lanes = assembled && supplied > 0 ? targets.subspan(supplied - 1, 1) : targets;
            const std::span<const ValueIndex> values = valuesBehind(source.event);
            for (std::size_t lane = 0; lane < values.size(); ++lane) {
                for (const Access& target : values.size() == lanes.size() ? lanes.subspan(lane, 1) : lanes) {
                    addDependency(values[lane], target.value, source);
                }
            }
        }
    }

    void addDependency(ValueIndex first, ValueIndex second, const Source& source) {
        const Value& from = m_flow.values[first];
        const Value& to = m_flow.values[second];
        const bool loaded = m_accesses.loads(source.event);
        // Atomics follow each other in an order of their own, which the steps do not have.
        if (!loaded && from.memory == to.memory && from.step >= to.step) {
            return;
        }
        const bool returned = m_accesses.siteOf(source.event).kind == SiteKind::Atomic && from.memory != to.memory;
        m_flow.dependencies.add(
            {first, second, loaded || returned ? std::optional(source.event) : std::nullopt, source.address});
        if (!loaded && from.step != to.step) {
            m_flow.actions[to.step].readings.push_back({{first, source.event}});
        }
    }

    const PassRecord& m_record;
    const Trace& m_trace;
    const Accesses m_accesses;
    DataFlow& m_flow;
    /// The last value written to each element, by DataFlow::keyOf().
    Table<StorageIndex, std::unordered_map<std::uint64_t, ValueIndex>> m_newest;
    /// Where each event's writes start among those of its step.
    Table<EventIndex, std::uint32_t> m_firstWrites;
    std::unordered_map<std::uint32_t, ValueIndex> m_ownValues;
    Derivation m_derivation;
    std::vector<ValueIndex> m_found;
};

/// The buffers that a pass was given, then those that it changed.
Table<StorageIndex, Storage> memoriesOfUntraced(const Recording& recording, PassIndex pass) {
    const std::set<BufferIndex> buffers = buffersOf(recording.plan.passes[pass]);
    const PassRecord& record = recording.passes[pass];
    Table<StorageIndex, Storage> memories;
    for (const bool isResult : {false, true}) {
        for (const BufferIndex index : buffers) {
            const Buffer& buffer = recording.plan.buffers[index];
            const bool changed =
                record.before[index].values.bytes().data() != record.after[index].values.bytes().data();
            if (isResult ? changed : buffer.initial || !changed) {
                const ValueType element{.scalar = buffer.type,
                                        .bytes = static_cast<std::uint32_t>(sizeOf(buffer.type))};
                memories.add(
                    {buffer.name, Space::Global, element, index, static_cast<std::int64_t>(buffer.length), isResult});
            }
        }
    }
    return memories;
}

} // namespace

DataFlow buildFlow(const Recording& recording, PassIndex pass) {
    const NdRange& range = recording.plan.passes[pass].range;
    DataFlow flow{pass, recording.passes[pass].trace->groups, static_cast<std::uint32_t>(range.groupSize())};
    if (flow.groups.empty()) {
        flow.memories = memoriesOfUntraced(recording, pass);
    } else {
        FlowBuilder(recording, flow).build(flow.groups.size() == range.groupCount());
    }
    for (Storage& memory : flow.memories) {
        const ValueType& type = memory.element;
        if (memory.buffer && type.shape == ValueType::Shape::Number && type.lanes == 1 && !isFloating(type.scalar)) {
            memory.binaryDigits = recording.plan.buffers[*memory.buffer].binaryDigits;
        }
    }
    return flow;
}

} // namespace lanescope::diagram
