#include "ui/kit/theme/theme.h"

#include <QStringList>

#include <algorithm>
#include <cmath>

namespace lanescope {

Theme Theme::light() {
    return {.backdrop = QColor(0xF4F5F8),
            .card = QColor(0xFFFFFF),
            .inset = QColor(0xFAFBFD),
            .idleFill = QColor(0xF3F5F8),
            .border = QColor(0xDFE3EA),
            .outline = QColor(0xB4BCCA),
            .barrier = QColor(0x475569),
            .text = QColor(0x1C2330),
            .mutedText = QColor(0x667085),
            .faint = QColor(0x98A2B3),
            .textOnAccent = QColor(0xFFFFFF),
            .read = QColor(0x0072B2),
            .readFill = QColor(0xE1F0FA),
            .written = QColor(0xD55E00),
            .writtenFill = QColor(0xFDE9DA),
            .verified = QColor(0x007A55),
            .problem = QColor(0xC01048),
            .problemFill = QColor(0xFDE7EE)};
}

Theme Theme::dark() {
    return {.isDark = true,
            .backdrop = QColor(0x10141B),
            .card = QColor(0x1A202B),
            .inset = QColor(0x1E2531),
            .idleFill = QColor(0x242C3A),
            .border = QColor(0x313A4B),
            .outline = QColor(0x586479),
            .barrier = QColor(0xB4BFD1),
            .text = QColor(0xE9EDF4),
            .mutedText = QColor(0x9DA8BB),
            .faint = QColor(0x717D92),
            .textOnAccent = QColor(0x10141B),
            .read = QColor(0x56B4E9),
            .readFill = QColor(0x17364C),
            .written = QColor(0xF58A35),
            .writtenFill = QColor(0x45301F),
            .verified = QColor(0x3FCF9E),
            .problem = QColor(0xFF7A9F),
            .problemFill = QColor(0x47202F)};
}

QFont Theme::font(double size, QFont::Weight weight) const {
    QFont result(QStringList{"Inter", "sans-serif"});
    result.setStyleHint(QFont::SansSerif);
    result.setPixelSize(scaled(size));
    result.setWeight(weight);
    result.setHintingPreference(QFont::PreferVerticalHinting);
    return result;
}

QFont Theme::codeFont(double size, QFont::Weight weight) const {
    QFont result(QStringList{"JetBrains Mono", "monospace"});
    // Shaping brings ligatures, which would show a student "≤" where the source says "<=".
    result.setStyleHint(QFont::Monospace, QFont::PreferNoShaping);
    result.setPixelSize(scaled(size));
    result.setWeight(weight);
    result.setHintingPreference(QFont::PreferVerticalHinting);
    return result;
}

int Theme::scaled(double length) const {
    return static_cast<int>(std::lround(length * textScale));
}

QColor Theme::heat(double amount) const {
    return blend(card, read, 0.04 + 0.32 * std::clamp(amount, 0.0, 1.0));
}

QColor blend(const QColor& from, const QColor& to, double amount) {
    const auto mix = [amount](float first, float second) {
        return std::lerp(first, second, static_cast<float>(amount));
    };
    return QColor::fromRgbF(mix(from.redF(), to.redF()), mix(from.greenF(), to.greenF()), mix(from.blueF(), to.blueF()),
                            mix(from.alphaF(), to.alphaF()));
}

} // namespace lanescope
