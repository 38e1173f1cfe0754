#include "ui/panels/toolbar/verdict_button.h"

#include "ui/kit/controls/controls.h"
#include "ui/kit/theme/widget_theme.h"

#include <algorithm>

namespace lanescope {

std::string kernelLikeTheLaunched(const Recording& recording) {
    if (recording.plan.passes.size() != 1 || !recording.program) {
        return {};
    }
    const auto buffersOf = [](const KernelSignature& kernel) {
        std::vector<std::pair<std::string, ScalarType>> buffers;
        for (const KernelParameter& parameter : kernel.parameters) {
            if (parameter.kind == KernelParameter::Kind::Buffer) {
                buffers.emplace_back(parameter.name, parameter.type.scalar);
            }
        }
        return buffers;
    };
    const std::vector<KernelSignature>& kernels = recording.program->kernels;
    const auto own = std::ranges::find(kernels, recording.plan.passes.front().kernel, &KernelSignature::name);
    const auto other = std::ranges::find_if(kernels, [&](const KernelSignature& kernel) {
        return own != kernels.end() && kernel.name != own->name && buffersOf(kernel) == buffersOf(*own);
    });
    return other != kernels.end() ? other->name : "";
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
    const std::string twin = recording->verdict || isFaulty(*recording) ? "" : kernelLikeTheLaunched(*recording);
    const QString words = twin.empty() ? verdictWords(*recording) : "Verify against " + toQt(twin);
    setRole(this, isFaulty(*recording) ? "wrong" : isVerified(*recording) ? "verified" : "quiet");
    ensurePolished();
    setText(withoutMnemonics(fontMetrics().elidedText(words, Qt::ElideRight, themeOf(this).scaled(290))));
    setToolTip(plainToolTip(words));
}

} // namespace lanescope
