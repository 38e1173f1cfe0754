#include "ui/figure/wording.h"

#include "core/program/words.h"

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

QString spaceName(Space space, const ProgramMap& program) {
    static const std::array<std::string, 4> names{"global memory", "constant memory", "local memory", "private memory"};
    return QString::fromStdString(inWordsOf(program.language, names.at(static_cast<std::size_t>(space))))
        .section(u' ', 0, 0);
}

QString inTwoLines(QString text) {
    // A pair of brackets counts for as much as being a sixth of the text off its middle.
    qsizetype depth = 0;
    std::optional<std::pair<qsizetype, qsizetype>> best;
    for (qsizetype index = 0; index < text.size(); ++index) {
        depth += QStringView(u"([").contains(text[index]) ? 1 : QStringView(u")]").contains(text[index]) ? -1 : 0;
        if (const std::pair here(std::abs(2 * index - text.size()) + depth * text.size() / 3, index);
            text[index] == u' ') {
            best = std::min(best.value_or(here), here);
        }
    }
    if (best) {
        text[best->second] = u'\n';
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
