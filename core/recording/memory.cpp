#include "core/recording/memory.h"

#include <algorithm>

namespace lanescope {

Memory::Memory(const Recording& recording, PassIndex pass)
    : m_program(*recording.program), m_pass(recording.passes[pass]),
      m_bindings(bindObjects(m_program, recording.plan.passes[pass], recording.plan.buffers)) {}

CellContent Memory::at(const Address& address, ScalarType type, std::optional<StepIndex> step) const {
    std::array<std::byte, sizeof(Scalar::bits)> storage{};
    const auto bytes = std::span(storage).first(sizeOf(type));
    bool wasWritten = false;
    if (address.object < m_bindings.endKey()) {
        const Binding& binding = m_bindings[address.object];
        if (address.offset >= binding.bytes || bytes.size() > binding.bytes - address.offset) {
            return {};
        }
        if (binding.buffer) {
            const BufferState& before = m_pass.before[*binding.buffer];
            std::copy_n(before.values.bytes().data() + address.offset, bytes.size(), bytes.begin());
            wasWritten = before.isWritten(address.offset / sizeOf(before.values.type()));
        }
    }
    CellContent content{.writer = overlay(address, bytes, step)};
    if (wasWritten || content.writer) {
        content.value = Scalar::fromBytes(type, bytes.data());
    }
    return content;
}

CellContent Memory::at(BufferIndex buffer, std::size_t index, std::optional<StepIndex> step) const {
    const BufferState& before = m_pass.before[buffer];
    if (const auto object = objectOf(m_bindings, buffer)) {
        return at({*object, index * sizeOf(before.values.type())}, before.values.type(), step);
    }
    if (index < before.values.size() && before.isWritten(index)) {
        return {before.values[index]};
    }
    return {};
}

std::optional<EventIndex> Memory::overlay(const Address& address, std::span<std::byte> bytes,
                                          std::optional<StepIndex> step) const {
    const Trace& trace = *m_pass.trace;
    std::optional<EventIndex> latest;
    if (!step || trace.histories.empty()) {
        return latest;
    }
    const std::uint32_t cellBytes = trace.histories[storageOf(address.object)].cellBytes;
    for (Address part = address; !bytes.empty();) {
        const std::size_t length = std::min<std::size_t>(bytes.size(), cellBytes - part.offset % cellBytes);
        const auto writes = writesTo(part);
        const auto end = std::partition_point(writes.begin(), writes.end(),
                                              [&](const CellWrite& write) { return write.step <= *step; });
        if (end != writes.begin()) {
            const Event& event = trace.events[end[-1].event];
            const auto written = trace.writtenBy(event, m_program.sites[event.site]);
            const std::size_t skipped = std::min<std::size_t>(part.offset - event.offset, written.size());
            std::copy_n(written.data() + skipped, std::min(length, written.size() - skipped), bytes.begin());
            latest = std::max(latest.value_or(EventIndex()), end[-1].event);
        }
        part.offset += length;
        bytes = bytes.subspan(length);
    }
    return latest;
}

std::span<const CellWrite> Memory::writesTo(const Address& address) const {
    const Trace& trace = *m_pass.trace;
    const Space space = m_program.objects[address.object].space;
    const auto slot = trace.slotOf(address.group);
    if (trace.histories.empty() || (!slot && (space == Space::Local || space == Space::Private))) {
        return {};
    }
    const ObjectHistory& history = trace.histories[storageOf(address.object)];
    const CellWrite wanted{
        trace.cellKey(space, slot.value_or(0), address.item, address.offset - address.offset % history.cellBytes)};
    const auto [first, end] =
        std::equal_range(history.writes.begin(), history.writes.end(), wanted,
                         [](const CellWrite& left, const CellWrite& right) { return left.cell < right.cell; });
    return {first, end};
}

ObjectId Memory::storageOf(ObjectId object) const {
    return object < m_bindings.endKey() ? m_bindings[object].storage : object;
}

} // namespace lanescope
