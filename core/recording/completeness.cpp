#include "core/recording/completeness.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope {
namespace {

bool leavesUnset(const Recording& recording, std::size_t position) {
    const ResultPlace& place = recording.plan.result.value();
    return position < recording.result.size() &&
           !recording.finalBuffers[place.buffer].isWritten(place.first + position);
}

} // namespace

bool isComplete(const Recording& recording) {
    for (PassIndex pass; pass < recording.plan.passes.endKey(); ++pass) {
        if (pass >= recording.passes.endKey() ||
            recording.passes[pass].checkedGroups < recording.plan.passes[pass].range.groupCount()) {
            return false;
        }
    }
    return std::ranges::none_of(recording.notes, &Note::incomplete);
}

bool wasGuarded(const Recording& recording) {
    return std::ranges::all_of(recording.passes, [](const PassRecord& pass) { return pass.checkedGroups > 0; });
}

bool isWhollyTraced(const Recording& recording, PassIndex pass) {
    return pass < recording.passes.endKey() &&
           recording.passes[pass].trace->groups.size() == recording.plan.passes[pass].range.groupCount();
}

bool isWhollyTraced(const Recording& recording) {
    for (PassIndex pass; pass < recording.plan.passes.endKey(); ++pass) {
        if (!isWhollyTraced(recording, pass)) {
            return false;
        }
    }
    return true;
}

void requireWrittenResult(Verdict& verdict, const Recording& recording, const std::optional<Recording>& reference) {
    if (!recording.finalBuffers[recording.plan.result.value().buffer].writtenBits) {
        return;
    }
    bool referenceWrites = false;
    for (std::size_t position = 0; reference && !referenceWrites && position < reference->result.size(); ++position) {
        referenceWrites = !leavesUnset(*reference, position);
    }
    for (std::size_t position = 0; verdict.verified && position < recording.result.size(); ++position) {
        if (leavesUnset(recording, position) && !(referenceWrites && leavesUnset(*reference, position))) {
            verdict.verified = false;
            verdict.firstWrong = position;
            verdict.headline = fmt::format("Index {} never written", position);
            verdict.remarks = {fmt::format("Nothing writes index {} of the result. It happens to hold the right value "
                                           "here, but a new buffer may hold anything.",
                                           position)};
        }
    }
}

} // namespace lanescope
