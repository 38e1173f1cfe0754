#include "core/recording/completeness.h"

#include <algorithm>

namespace lanescope {

bool isComplete(const Recording& recording) {
    for (PassIndex pass; pass < recording.plan.passes.endKey(); ++pass) {
        if (pass >= recording.passes.endKey() ||
            recording.passes[pass].checkedGroups < recording.plan.passes[pass].range.groupCount()) {
            return false;
        }
    }
    return std::ranges::none_of(recording.notes, &Note::incomplete);
}

} // namespace lanescope
