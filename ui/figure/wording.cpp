#include "ui/figure/wording.h"

#include <QLocale>
#include <QStringList>

namespace lanescope::diagram {

QString countText(std::size_t count) {
    return count < 10'000 ? QString::number(count) : QLocale(QLocale::English).toString(qulonglong{count});
}

QString idText(std::size_t linear, const Extent& counts, std::uint32_t dimensions) {
    QStringList parts;
    for (std::uint32_t dimension = 0; dimension < dimensions; ++dimension) {
        parts << QString::number(linear % counts[dimension]);
        linear /= counts[dimension];
    }
    return dimensions == 1 ? parts.front() : u'(' + parts.join(", ") + u')';
}

QString spaceName(Space space) {
    static const std::array<QString, 4> names{"global", "constant", "local", "private"};
    return names.at(static_cast<std::size_t>(space));
}

QString inTwoLines(QString text) {
    const qsizetype middle = text.size() / 2;
    const qsizetype space = text.indexOf(u' ', middle - 2);
    if (space > 0) {
        text[space] = u'\n';
    }
    return text;
}

QString passTitle(const Plan& plan, PassIndex pass) {
    const Pass& launch = plan.passes[pass];
    return QString("Pass %1 · %2")
        .arg(pass.value + 1)
        .arg(QString::fromStdString(launch.label.empty() ? launch.kernel : launch.label));
}

} // namespace lanescope::diagram
