#include "ui/kit/text/code_text.h"

#include <QRegularExpression>

namespace lanescope {

std::vector<bool> commentMask(const QString& text) {
    // Strings are matched too, so that a "//" inside one starts nothing.
    static const QRegularExpression pattern(R"("(?:[^"\\\n]|\\.)*+"|(//[^\n]*|/\*[\s\S]*?\*/))");
    std::vector<bool> mask(text.size());
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
        if (match.capturedLength(1) > 0) {
            std::fill_n(mask.begin() + match.capturedStart(1), match.capturedLength(1), true);
        }
    }
    return mask;
}

qsizetype bestBreakIn(QStringView text) {
    for (const QStringView mark : {u"; ", u", "}) {
        if (const qsizetype place = text.lastIndexOf(mark); place > text.size() / 3) {
            return place + 2;
        }
    }
    const qsizetype space = text.lastIndexOf(' ');
    return space > text.size() / 2 ? space + 1 : text.size() - 1;
}

} // namespace lanescope
