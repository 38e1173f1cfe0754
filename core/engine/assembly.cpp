#include "core/engine/assembly.h"

#include "core/base/parallel.h"
#include "core/device/process/shared_array.h"
#include "core/recording/decode.h"

#include <algorithm>

namespace lanescope {
namespace {

BufferStates uploadedStates(const Plan& plan) {
    BufferStates states;
    for (const Buffer& buffer : plan.buffers) {
        if (buffer.initial) {
            states.add({*buffer.initial});
        } else {
            states.add({zeroArray(buffer.type, buffer.length), zeroArray(ScalarType::UChar, (buffer.length + 7) / 8)});
        }
    }
    return states;
}

void applyChanges(const BufferChanges& changes, BufferStates& states) {
    for (const auto& [buffer, values] : changes.values) {
        states[buffer].values = values;
    }
    for (const auto& [buffer, bits] : changes.writtenBits) {
        // A state that did not change must keep sharing its bytes.
        if (states[buffer].writtenBits != bits) {
            states[buffer].writtenBits = bits;
        }
    }
}

void applyTransfersBefore(PassIndex pass, const RunOutcome& outcome, BufferStates& states) {
    if (const auto changes = outcome.transferred.find(pass); changes != outcome.transferred.end()) {
        applyChanges(changes->second, states);
    }
}

void applyChanges(const PassOutcome& outcome, BufferStates& states) {
    applyChanges(outcome.changes, states);
    if (outcome.changes.writtenBits.empty() && outcome.checkedGroups == 0) {
        for (BufferState& state : states) {
            state.writtenBits.reset();
        }
    }
}

Array resultAt(const ResultPlace& place, const BufferStates& buffers) {
    const Array& values = buffers[place.buffer].values;
    const std::size_t first = std::min(place.first, values.size());
    std::size_t length = place.length;
    if (place.lengthFrom) {
        // A faulty kernel may leave any number there.
        const Array& count = buffers[*place.lengthFrom].values;
        length = count.empty() ? 0 : static_cast<std::size_t>(std::clamp<double>(count[0].toDouble(), 0, maxElements));
    }
    return values.slice(first, std::min(length, values.size() - first));
}

} // namespace

void assemble(Recording& recording, const RunOutcome& outcome, const std::stop_token& stop) {
    BufferStates states = uploadedStates(recording.plan);
    for (const PassOutcome& pass : outcome.passes) {
        applyTransfersBefore(recording.passes.endKey(), outcome, states);
        PassRecord record{.before = states,
                          .checkedGroups = pass.checkedGroups,
                          .groupsCommunicate = pass.groupsCommunicate || pass.ranAway,
                          .output = pass.output};
        applyChanges(pass, states);
        record.after = states;
        recording.passes.add(std::move(record));
    }
    forEachInParallel(recording.passes.size(), [&](std::size_t number) {
        throwIfStopped(stop);
        const PassIndex pass(number);
        recording.passes[pass].trace = traceOf(recording, pass, outcome.passes[pass].logs);
    });
    applyTransfersBefore(recording.passes.endKey(), outcome, states);
    recording.finalBuffers = std::move(states);
    if (recording.plan.result) {
        recording.result = resultAt(*recording.plan.result, recording.finalBuffers);
    }
    recording.findings = outcome.findings;
    recording.footprints = outcome.footprints;
    recording.neverRun = outcome.neverRun;
}

std::shared_ptr<const Trace> traceOf(const Recording& recording, PassIndex pass, std::span<const GroupLog> logs) {
    if (logs.empty()) {
        return std::make_shared<const Trace>();
    }
    const PassRecord& record = recording.passes[pass];
    return std::make_shared<const Trace>(decodeTrace(*recording.program, recording.plan.passes[pass], logs,
                                                     valuesOf(record.before), valuesOf(record.after)));
}

Table<BufferIndex, Array> valuesOf(const BufferStates& states) {
    Table<BufferIndex, Array> values;
    for (const BufferState& state : states) {
        values.add(state.values);
    }
    return values;
}

} // namespace lanescope
