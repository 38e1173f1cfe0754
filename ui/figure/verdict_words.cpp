#include "ui/figure/verdict_words.h"

#include "ui/kit/controls/controls.h"

namespace lanescope {

QString verdictWords(const Recording& recording) {
    QStringList parts;
    if (!recording.findings.empty()) {
        parts << counted(recording.findings.size(), "finding");
    }
    if (recording.verdict) {
        parts << toQt(recording.verdict->headline);
    }
    const char* mark = isFaulty(recording) ? "✗ " : isVerified(recording) ? "✓ " : "";
    return parts.isEmpty() ? "No reference to verify against" : mark + parts.join(" · ");
}

} // namespace lanescope
