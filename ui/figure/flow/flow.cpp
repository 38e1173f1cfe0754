#include "ui/figure/flow/flow.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

/// An overrun of up to this many elements is told apart from others.
constexpr std::int64_t nearOverrun = 16;

} // namespace

std::uint32_t DataFlow::slotOf(const Event& event) const {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(groups, event.group) - groups.begin());
}

std::uint32_t DataFlow::ownerOf(StorageIndex memory, const Event& event) const {
    const Space space = memories[memory].space;
    return space == Space::Private ? slotOf(event) * groupSize + event.item.value
           : space == Space::Local ? slotOf(event)
                                   : 0;
}

std::int64_t DataFlow::nearIndexOf(const Value& value) const {
    const Storage& memory = memories[value.memory];
    const bool justBefore = value.index < 0 && value.index >= -nearOverrun && memory.space != Space::Private;
    const bool justAfter = value.index >= memory.length && value.index < memory.length + nearOverrun;
    return !value.strays() || justBefore || justAfter ? value.index : memory.length;
}

std::int64_t DataFlow::numberOf(const Value& value) const {
    return memories[value.memory].isVariable() ? value.owner % groupSize : value.index;
}

std::uint64_t DataFlow::keyOf(const Value& value) const {
    return static_cast<std::uint64_t>(nearIndexOf(value)) * (groups.size() * groupSize + 1) + value.owner;
}

std::optional<ValueIndex> DataFlow::valueOf(EventIndex event, StepIndex step) const {
    if (written[event]) {
        return written[event];
    }
    const auto reading = std::ranges::find(actions[step].readings, event, &Reading::event);
    return reading == actions[step].readings.end() ? std::nullopt : std::optional(reading->value);
}

ValueIndex DataFlow::add(const PassRecord& record, Value value) {
    const Storage& memory = memories[value.memory];
    value.firstByte = static_cast<std::uint32_t>(bytes.size());
    bytes.resize(bytes.size() + memory.element.bytes);
    if (memory.buffer && !value.strays() && value.index >= 0 && value.index < memory.length) {
        const BufferState& state = (memory.isResult ? record.after : record.before)[*memory.buffer];
        const std::size_t offset = value.index * memory.element.bytes;
        if (state.isWritten(offset / sizeOf(state.values.type()))) {
            std::ranges::copy(state.values.bytes().subspan(offset, memory.element.bytes), &bytes[value.firstByte]);
            value.content = Value::Content::Known;
        }
    }
    return values.add(value);
}

ValueIndex DataFlow::older(const PassRecord& record, const Value& element) {
    olderValues.resize(memories.size());
    const auto [entry, isNew] = olderValues[element.memory].try_emplace(keyOf(element));
    if (isNew) {
        entry->second = add(record, element);
    }
    return entry->second;
}

} // namespace lanescope::diagram
