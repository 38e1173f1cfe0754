#include "ui/panels/toolbar/verdict_button.h"

#include "ui/kit/controls/controls.h"
#include "ui/kit/theme/widget_theme.h"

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

VerdictButton::VerdictButton(Cursor* cursor) : m_cursor(cursor) {
    setObjectName("verdict");
    setAutoDefault(true);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    hide();
    connect(cursor, &Cursor::recordingChanged, this, &VerdictButton::refresh);
}

void VerdictButton::refresh() {
    const Recording* recording = m_cursor->recording().get();
    setVisible(recording != nullptr);
    if (recording == nullptr) {
        return;
    }
    const QString words = verdictWords(*recording);
    setRole(this, isFaulty(*recording) ? "wrong" : isVerified(*recording) ? "verified" : "quiet");
    ensurePolished();
    setText(withoutMnemonics(fontMetrics().elidedText(words, Qt::ElideRight, themeOf(this).scaled(290))));
    setToolTip(plainToolTip(words));
}

} // namespace lanescope
