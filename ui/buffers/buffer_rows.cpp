#include "ui/buffers/buffer_rows.h"

#include "core/data/element.h"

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

std::vector<BufferIndex> buffersGivenFirst(const Plan& plan, PassIndex pass) {
    std::vector<BufferIndex> order;
    const auto add = [&order](BufferIndex buffer) {
        if (std::ranges::count(order, buffer) == 0)
            order.push_back(buffer);
    };
    for (const PassArgument& argument : plan.passes[pass].arguments) {
        if (const auto* buffer = std::get_if<BufferIndex>(&argument))
            add(*buffer);
        else if (const auto* image = std::get_if<ImageArgument>(&argument))
            add(image->buffer);
    }
    for (BufferIndex buffer; buffer < plan.buffers.endKey(); ++buffer)
        add(buffer);
    return order;
}

} // namespace

bool BufferRow::differsAt(std::size_t index) const {
    if (!baseline)
        return false;
    if (index >= baseline->values.size())
        return true;
    if (!baseline->isWritten(index) && state.isWritten(index))
        return true;
    if (state.values.type() != baseline->values.type())
        return state.values[index].toDouble() != baseline->values[index].toDouble();
    return visitType(state.values.type(), [this, index]<class Element>(Element) {
        return toScalar(state.values.as<Element>()[index]) != toScalar(baseline->values.as<Element>()[index]);
    });
}

std::optional<std::size_t> BufferRow::nextDifference(std::size_t first) const {
    const std::size_t size = baseline ? state.values.size() : 0;
    for (const auto& [begin, end] : {std::pair(first, size), std::pair(std::size_t{0}, std::min(first, size))}) {
        for (std::size_t index = begin; index < end; ++index) {
            if (differsAt(index))
                return index;
        }
    }
    return {};
}

std::vector<BufferRow> rowsAroundPass(const Recording& recording, PassIndex pass) {
    const Plan& plan = recording.plan;
    std::vector<BufferRow> rows;
    if (recording.passes.empty()) {
        for (BufferIndex buffer; buffer < recording.finalBuffers.endKey(); ++buffer)
            rows.push_back({.name = plan.buffers[buffer].name, .state = recording.finalBuffers[buffer]});
        return rows;
    }
    const std::string number = std::to_string(pass.value + 1);
    for (const BufferIndex buffer : buffersGivenFirst(plan, pass)) {
        const std::string& name = plan.buffers[buffer].name;
        const BufferState& before = recording.passes[pass].before[buffer];
        const BufferState& after = recording.passes[pass].after[buffer];
        if (sharesBytes(before, after)) {
            rows.push_back({.name = name, .state = after});
        } else {
            rows.push_back({.name = name, .when = "before pass " + number, .state = before});
            rows.push_back({.name = name, .when = "after pass " + number, .state = after, .baseline = before});
        }
    }
    return rows;
}

std::vector<BufferRow> rowsAgainstReference(const Recording& recording) {
    if (!recording.verdict)
        return {};
    const BufferState expected{recording.verdict->expected, {}};
    return {{.name = "result",
             .state = {recording.result, {}},
             .baseline = expected,
             .isWrong = !recording.verdict->verified},
            {.name = "reference", .state = expected}};
}

} // namespace lanescope
