#include "ui/panels/buffers/buffer_rows.h"

#include "core/data/element.h"
#include "core/recording/shape/shapes.h"

#include <algorithm>

namespace lanescope {
namespace {

/// States that did not change share their bytes, so this need not read them.
bool sharesBytes(const BufferState& first, const BufferState& second) {
    const auto bitsOf = [](const BufferState& state) {
        return state.writtenBits ? state.writtenBits->bytes().data() : nullptr;
    };
    return first.values.bytes().data() == second.values.bytes().data() && bitsOf(first) == bitsOf(second);
}

/// Equal stretches of this many elements are passed over at the speed of memcmp.
constexpr std::size_t comparedBlock = 4096;

/// `begin` is a multiple of 8. A false answer only means that the cells must be compared one by one.
bool isSameBlock(const BufferState& state, const BufferState& baseline, std::size_t begin, std::size_t end) {
    if (end > baseline.values.size() ||
        state.values.slice(begin, end - begin) != baseline.values.slice(begin, end - begin)) {
        return false;
    }
    if (!baseline.writtenBits) {
        return true;
    }
    const auto bitsOf = [begin, end](const Array& bits) { return bits.slice(begin / 8, (end - begin + 7) / 8); };
    return state.writtenBits && bitsOf(*state.writtenBits) == bitsOf(*baseline.writtenBits);
}

std::vector<BufferIndex> buffersGivenFirst(const Plan& plan, PassIndex pass) {
    std::vector<BufferIndex> order;
    const auto add = [&order](BufferIndex buffer) {
        if (std::ranges::count(order, buffer) == 0) {
            order.push_back(buffer);
        }
    };
    for (const PassArgument& argument : plan.passes[pass].arguments) {
        if (const auto buffer = bufferOf(argument)) {
            add(*buffer);
        }
    }
    for (BufferIndex buffer; buffer < plan.buffers.endKey(); ++buffer) {
        add(buffer);
    }
    return order;
}

} // namespace

std::optional<BufferCell> BufferRow::cellAt(std::size_t index) const {
    if (!start || index >= state.values.size()) {
        return std::nullopt;
    }
    return BufferCell{start->buffer, start->index + index, start->before};
}

bool BufferRow::differsAt(std::size_t index) const {
    if (!baseline) {
        return false;
    }
    if (index < wrong.size()) {
        return wrong.bytes()[index] != std::byte{};
    }
    if (index >= baseline->values.size()) {
        return true;
    }
    if (!baseline->isWritten(index) && state.isWritten(index)) {
        return true;
    }
    if (state.values.type() != baseline->values.type()) {
        return state.values[index].toDouble() != baseline->values[index].toDouble();
    }
    return visitType(state.values.type(), [this, index]<class Element>(Element) {
        return toScalar(state.values.as<Element>()[index]) != toScalar(baseline->values.as<Element>()[index]);
    });
}

std::size_t BufferRow::firstDifferenceIn(std::size_t begin, std::size_t end) const {
    if (!baseline) {
        return end;
    }
    while (begin < end) {
        const std::size_t blockEnd = std::min(end, (begin / comparedBlock + 1) * comparedBlock);
        if (begin % comparedBlock == 0 && isSameBlock(state, *baseline, begin, blockEnd)) {
            begin = blockEnd;
        }
        for (; begin < blockEnd; ++begin) {
            if (differsAt(begin)) {
                return begin;
            }
        }
    }
    return end;
}

std::optional<std::size_t> BufferRow::nextDifference(std::size_t first) const {
    const std::size_t size = state.values.size();
    for (const auto& [begin, end] : {std::pair(first, size), std::pair(std::size_t{0}, std::min(first, size))}) {
        if (const std::size_t index = firstDifferenceIn(begin, end); index < end) {
            return index;
        }
    }
    return {};
}

std::vector<BufferRow> rowsAroundPass(const Recording& recording, PassIndex pass) {
    const Plan& plan = recording.plan;
    std::vector<BufferRow> rows;
    if (recording.passes.empty()) {
        for (BufferIndex buffer; buffer < recording.finalBuffers.endKey(); ++buffer) {
            rows.push_back({.name = plan.buffers[buffer].name,
                            .state = recording.finalBuffers[buffer],
                            .shape = shapeOf(recording, buffer)});
        }
        return rows;
    }
    const bool knowsWrites = recording.passes[pass].checkedGroups >= plan.passes[pass].range.groupCount();
    const std::string number = std::to_string(pass.value + 1);
    for (const BufferIndex buffer : buffersGivenFirst(plan, pass)) {
        const std::string& name = plan.buffers[buffer].name;
        const BufferState& before = recording.passes[pass].before[buffer];
        const BufferState& after = recording.passes[pass].after[buffer];
        const BufferCell start{buffer, 0, pass};
        const ArrayShape shape = shapeOf(recording, buffer);
        // Lineage knows a state by the pass that it precedes, so not one that the host writes over before then.
        const PassIndex next(pass.value + 1);
        const BufferStates& found =
            next < recording.passes.endKey() ? recording.passes[next].before : recording.finalBuffers;
        const auto startAfter =
            sharesBytes(after, found[buffer]) ? std::optional(BufferCell{buffer, 0, next}) : std::nullopt;
        if (sharesBytes(before, after)) {
            rows.push_back({.name = name, .state = after, .start = start, .shape = shape});
        } else {
            rows.push_back(
                {.name = name, .when = "before pass " + number, .state = before, .start = start, .shape = shape});
            // Where not every group was checked, only a changed value is sure to have been written.
            const BufferState baseline{before.values, knowsWrites ? before.writtenBits : std::nullopt};
            rows.push_back({.name = name,
                            .when = "after pass " + number,
                            .state = after,
                            .baseline = baseline,
                            .start = startAfter,
                            .shape = shape});
        }
        // No later pass would show what the host did last.
        if (next == recording.passes.endKey() && !startAfter) {
            rows.push_back({.name = name,
                            .when = "at the end",
                            .state = found[buffer],
                            .baseline = after,
                            .start = BufferCell{buffer, 0, next},
                            .shape = shape});
        }
    }
    return rows;
}

std::vector<BufferRow> rowsAgainstReference(const Recording& recording) {
    if (!recording.verdict) {
        return {};
    }
    const BufferState expected{recording.verdict->expected, {}};
    std::optional<BufferCell> start;
    const std::optional<BufferIndex> other = recording.verdict->buffer;
    if (other) {
        start = {*other, 0, recording.passes.endKey()};
    } else if (const std::optional<ResultPlace>& place = recording.plan.result) {
        start = {place->buffer, place->first, recording.passes.endKey()};
    }
    const ArrayShape shape = other ? shapeOf(recording, *other) : shapeOfResult(recording);
    return {{.name = other ? recording.plan.buffers[*other].name : "result",
             .state = {other ? recording.finalBuffers[*other].values : recording.result, {}},
             .baseline = expected,
             .isWrong = recording.verdict->isWrong(),
             .start = start,
             .shape = shape,
             .wrong = recording.verdict->wrong},
            {.name = "reference", .state = expected, .shape = shape.covering(expected.values.size())}};
}

} // namespace lanescope
