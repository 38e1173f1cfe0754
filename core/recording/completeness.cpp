#include "core/recording/completeness.h"

#include <algorithm>

namespace lanescope {

bool checkedEveryGroup(const Recording& recording) {
    for (PassIndex pass; pass < recording.plan.passes.endKey(); ++pass) {
        if (pass >= recording.passes.endKey() ||
            recording.passes[pass].checkedGroups < recording.plan.passes[pass].range.groupCount()) {
            return false;
        }
    }
    return true;
}

bool isComplete(const Recording& recording) {
    return checkedEveryGroup(recording) && std::ranges::none_of(recording.notes, &Note::incomplete);
}

bool wasGuarded(const Recording& recording) {
    return std::ranges::all_of(recording.passes, [](const PassRecord& pass) { return pass.checkedGroups > 0; });
}

bool leftGroupsOut(const Recording& recording) {
    return wasGuarded(recording) && !checkedEveryGroup(recording);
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

} // namespace lanescope
