#include "ui/figure/flow/lighting.h"

#include "core/analysis/inquiry/inquiry.h"
#include "core/recording/shape/shapes.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

/// For what a buffer held before the pass or, if the pass is not traced, after it.
std::optional<BufferCell> bufferCellOf(const Recording& recording, const DataFlow& flow, const Value& value) {
    const Storage& memory = flow.memories[value.memory];
    if (!memory.buffer || value.event) {
        return std::nullopt;
    }
    const Buffer& buffer = recording.plan.buffers[*memory.buffer];
    const std::size_t index = value.index * memory.element.bytes / sizeOf(buffer.type);
    if (index >= buffer.length) {
        return std::nullopt;
    }
    return BufferCell{*memory.buffer, index, PassIndex(flow.pass.value + (memory.isResult ? 1 : 0))};
}

Table<ValueIndex, Relation> relationsOfValues(const Inquiry& inquiry, const DataFlow& flow) {
    Table<ValueIndex, Relation> relations;
    for (const Value& value : flow.values) {
        const auto held = inquiry.workItem() ? std::nullopt : bufferCellOf(inquiry.recording(), flow, value);
        relations.add(value.event ? inquiry.relationOf(EventPlace{flow.pass, *value.event})
                      : held      ? inquiry.relationOf(*held)
                                  : Relation::None);
    }
    if (const std::optional<EventPlace> asked = inquiry.event(); asked && asked->pass == flow.pass) {
        if (const auto value = flow.valueOf(asked->event, eventAt(inquiry.recording(), *asked).step)) {
            relations[*value] = Relation::Itself;
        }
    }
    // A value that many work-items write names only one of them.
    for (const auto* reached : {&inquiry.behind(), &inquiry.ahead(), &inquiry.steering(), &inquiry.steered()}) {
        for (const EventPlace place : reached->events) {
            if (const auto value = place.pass == flow.pass ? flow.written[place.event] : std::nullopt) {
                relations[*value] = std::max(relations[*value], inquiry.relationOf(place));
            }
        }
    }
    return relations;
}

Relation relationOfDependency(const Inquiry& inquiry, const DataFlow& flow, const Dependency& dependency, Relation from,
                              Relation to) {
    const std::optional<EventIndex> maker = dependency.load ? dependency.load : flow.values[dependency.to].event;
    const bool isMade = maker && inquiry.relationOf(EventPlace{flow.pass, *maker}) != Relation::None;
    if (inquiry.workItem() != nullptr) {
        return isMade ? Relation::Behind : Relation::None;
    }
    if (from == Relation::None || (dependency.load && !isMade)) {
        return Relation::None;
    }
    if (from == Relation::Behind) {
        return to == Relation::Behind || to == Relation::Itself ? Relation::Behind : Relation::None;
    }
    return to == Relation::Ahead ? Relation::Ahead : Relation::None;
}

} // namespace

Lighting::Lighting(const Inquiry& inquiry, const DataFlow& flow) : values(relationsOfValues(inquiry, flow)) {
    for (ValueIndex value; value < values.endKey(); ++value) {
        if (values[value] == Relation::Itself || (values[value] == Relation::Ahead && inquiry.workItem() && !focus)) {
            focus = value;
        }
    }
    for (const Dependency& dependency : flow.dependencies) {
        dependencies.add(
            relationOfDependency(inquiry, flow, dependency, values[dependency.from], values[dependency.to]));
    }
}

Subject subjectOf(const Recording& recording, const DataFlow& flow, ValueIndex index) {
    const Value& value = flow.values[index];
    if (value.event) {
        const EventPlace place{flow.pass, *value.event};
        return value.isWritten() ? survivorOf(recording, place) : place;
    }
    if (const std::optional<BufferCell> held = bufferCellOf(recording, flow, value)) {
        return *held;
    }
    // Memory that was read before any write is known by that read.
    for (const Action& action : flow.actions) {
        if (const auto read = std::ranges::find(action.readings, index, &Reading::value);
            read != action.readings.end()) {
            return EventPlace{flow.pass, read->event};
        }
    }
    const Storage& memory = flow.memories[value.memory];
    const std::uint32_t bytes = memory.element.bytes;
    UnsetCell unset{flow.groups.empty()
                        ? nameCell(recording, memory.buffer.value(), static_cast<std::size_t>(value.index))
                        : nameCell(recording, flow.pass, memory.object, value.index * bytes, bytes)};
    for (const Value& later : flow.values) {
        if (later.event && later.memory == value.memory && flow.keyOf(later) == flow.keyOf(value)) {
            unset.access = {flow.pass, *later.event};
        }
    }
    return unset;
}

} // namespace lanescope::diagram
