#include "core/recording/decode.h"

#include "core/recording/binding.h"
#include "core/recording/event_reader.h"
#include "core/recording/links.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace lanescope {
namespace {

using Touch = std::pair<std::uint64_t, EventIndex>;

/// Sorts the accesses by cell, to find what each load saw and what each cell held.
class HistoryBuilder {
public:
    HistoryBuilder(const ProgramMap& program, const Bindings& bindings, AlignedTrace& aligned)
        : m_program(program), m_aligned(aligned), m_trace(aligned.trace), m_order(aligned),
          m_events(program.objects.size()) {
        m_trace.histories.resize(program.objects.size());
        for (EventIndex index; index < m_trace.events.endKey(); ++index) {
            const Event& event = m_trace.events[index];
            const Site& site = program.sites[event.site];
            if (site.kind == SiteKind::Assign) {
                m_events[event.object].push_back(index);
            } else if (isAccess(site.kind) && event.fault == Fault::None) {
                if (static_cast<std::uint64_t>(event.offset) + site.type.bytes > bindings[event.object].bytes) {
                    throwDamagedLog();
                }
                m_events[bindings[event.object].storage].push_back(index);
            }
        }
    }

    void addVariable(ObjectId variable) {
        ObjectHistory& history = m_trace.histories[variable];
        history.cellBytes = std::max(1U, m_program.objects[variable].element.bytes);
        for (const EventIndex event : m_events[variable]) {
            history.writes.push_back({keyOf(Space::Private, event), m_trace.events[event].step, event});
        }
        std::stable_sort(history.writes.begin(), history.writes.end(),
                         [](const CellWrite& left, const CellWrite& right) { return left.cell < right.cell; });
    }

    /// The contents are empty unless the object is a buffer.
    void addMemory(ObjectId object, std::span<const std::byte> before, std::span<const std::byte> after) {
        ObjectHistory& history = m_trace.histories[object];
        history.cellBytes = cellBytesOf(object);
        const std::vector<Touch> touches = touchesOf(object, history.cellBytes);
        std::vector<CellAccess> accesses;
        for (auto touch = touches.begin(); touch != touches.end();) {
            const std::uint64_t cell = touch->first;
            const auto offset = static_cast<std::uint32_t>(cell);
            accesses.clear();
            for (; touch != touches.end() && touch->first == cell; ++touch) {
                accesses.push_back(accessOf(touch->second, offset, history.cellBytes));
            }
            const CellEnds ends{cellIn(before, offset, history.cellBytes), cellIn(after, offset, history.cellBytes)};
            m_order.resolve(cell, accesses, ends, m_sightings, history.writes);
        }
    }

    std::vector<Sighting> sightings() && {
        std::sort(m_sightings.begin(), m_sightings.end());
        m_sightings.erase(std::unique(m_sightings.begin(), m_sightings.end()), m_sightings.end());
        return std::move(m_sightings);
    }

private:
    [[nodiscard]] std::uint64_t keyOf(Space space, EventIndex index) const {
        const Event& event = m_trace.events[index];
        return m_trace.cellKey(space, m_aligned.contexts[index].slot, event.item, event.offset);
    }

    [[nodiscard]] std::uint32_t cellBytesOf(ObjectId object) const {
        std::uint64_t sizes = sizeof(std::uint64_t);
        for (const EventIndex index : m_events[object]) {
            sizes |= m_trace.events[index].offset | m_program.sites[m_trace.events[index].site].type.bytes;
        }
        return 1U << std::countr_zero(sizes);
    }

    [[nodiscard]] std::vector<Touch> touchesOf(ObjectId object, std::uint32_t cellBytes) const {
        std::vector<Touch> touches;
        touches.reserve(m_events[object].size());
        for (const EventIndex index : m_events[object]) {
            const std::uint64_t first = keyOf(m_program.objects[object].space, index);
            const std::uint32_t bytes = m_program.sites[m_trace.events[index].site].type.bytes;
            for (std::uint32_t skipped = 0; skipped < bytes; skipped += cellBytes) {
                touches.emplace_back(first + skipped, index);
            }
        }
        std::stable_sort(touches.begin(), touches.end(),
                         [](const Touch& left, const Touch& right) { return left.first < right.first; });
        return touches;
    }

    static std::optional<std::uint64_t> cellIn(std::span<const std::byte> bytes, std::size_t offset,
                                               std::uint32_t cellBytes) {
        if (offset + cellBytes > bytes.size()) {
            return std::nullopt;
        }
        std::uint64_t cell = 0;
        std::memcpy(&cell, bytes.data() + offset, cellBytes);
        return cell;
    }

    [[nodiscard]] CellAccess accessOf(EventIndex index, std::uint32_t offset, std::uint32_t cellBytes) const {
        const Event& event = m_trace.events[index];
        const Site& site = m_program.sites[event.site];
        CellAccess access{index};
        if (readsMemory(site)) {
            access.found = cellIn(m_trace.valueOf(event, site), offset - event.offset, cellBytes);
        }
        if (writesMemory(site)) {
            access.left = cellIn(m_trace.writtenBy(event, site), offset - event.offset, cellBytes);
        }
        return access;
    }

    const ProgramMap& m_program;
    const AlignedTrace& m_aligned;
    Trace& m_trace;
    CellOrder m_order;
    Table<ObjectId, std::vector<EventIndex>> m_events;
    std::vector<Sighting> m_sightings;
};

/// A kernel logs a pixel as rounded to the nearest. The device may have taken the next number, and the image tells.
void adoptRounding(const ImageFormat& format, std::span<std::byte> logged, std::span<const std::byte> stored) {
    const std::size_t size = sizeOf(format.type);
    const ScalarType type = format.type == ScalarType::Half ? ScalarType::UShort : format.type;
    for (std::size_t first = 0; first < logged.size(); first += size) {
        if (std::abs(Scalar::fromBytes(type, &logged[first]).toInteger() -
                     Scalar::fromBytes(type, &stored[first]).toInteger()) > 1) {
            return;
        }
    }
    std::copy_n(stored.begin(), logged.size(), logged.begin());
}

void adoptRoundedPixels(const ProgramMap& program, const Pass& pass, const Bindings& bindings,
                        const Table<BufferIndex, Array>& after, Trace& trace) {
    for (const Event& event : trace.events) {
        const Site& site = program.sites[event.site];
        if (site.kind != SiteKind::Store || event.fault != Fault::None || !bindings[event.object].buffer) {
            continue;
        }
        const auto* image = std::get_if<ImageArgument>(&pass.arguments[program.objects[event.object].parameter]);
        if (image != nullptr && (image->format.normalized || image->format.type == ScalarType::Half)) {
            adoptRounding(image->format, std::span(trace.valueBytes).subspan(event.firstValueByte, site.type.bytes),
                          after[image->buffer].bytes().subspan(event.offset));
        }
    }
}

} // namespace

Trace decodeTrace(const ProgramMap& program, const Pass& pass, std::span<const GroupLog> logs,
                  const Table<BufferIndex, Array>& before, const Table<BufferIndex, Array>& after) {
    Table<BufferIndex, std::uint64_t> bufferBytes;
    for (const Array& buffer : before) {
        bufferBytes.add(buffer.bytes().size());
    }
    const Bindings bindings = bindObjects(program, pass, bufferBytes);

    AlignedTrace aligned = alignLogs(program, static_cast<std::uint32_t>(pass.range.groupSize()), logs);
    HistoryBuilder histories(program, bindings, aligned);
    adoptRoundedPixels(program, pass, bindings, after, aligned.trace);
    for (ObjectId object; object < program.objects.endKey(); ++object) {
        if (object >= bindings.endKey()) {
            histories.addVariable(object);
        } else if (const auto buffer = bindings[object].buffer) {
            histories.addMemory(object, before[*buffer].bytes(), after[*buffer].bytes());
        } else {
            histories.addMemory(object, {}, {});
        }
    }
    linkEvents(program, aligned, std::move(histories).sightings());
    return std::move(aligned.trace);
}

} // namespace lanescope
