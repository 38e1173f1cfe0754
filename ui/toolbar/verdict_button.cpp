#include "ui/toolbar/verdict_button.h"

#include "ui/controls/controls.h"
#include "ui/theme/widget_theme.h"

namespace lanescope {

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
    if (recording == nullptr)
        return;
    const std::optional<Verdict>& verdict = recording->verdict;
    const bool wrong = !recording->findings.empty() || (verdict && !verdict->verified);
    QStringList parts;
    if (!recording->findings.empty())
        parts << counted(recording->findings.size(), "finding");
    if (verdict)
        parts << toQt(verdict->headline);
    const QString words =
        parts.isEmpty() ? "No reference to verify against" : (wrong ? "✗ " : "✓ ") + parts.join(" · ");

    setRole(this, wrong ? "wrong" : verdict ? "verified" : "quiet");
    ensurePolished();
    setText(withoutMnemonics(fontMetrics().elidedText(words, Qt::ElideRight, themeOf(this).scaled(290))));
    setToolTip(plainToolTip(words));
}

} // namespace lanescope
