#include "ui/web/document.h"

#include "core/base/error.h"
#include "ui/figure/display/brush.h"
#include "ui/kit/theme/theme.h"
#include "ui/web/font_subsets.h"

#include <QFile>
#include <QRegularExpression>

// The macro must stand outside any namespace.
static void loadWebResources() {
    Q_INIT_RESOURCE(web);
}

namespace lanescope::web {
namespace {

QString variablesOf(const Theme& theme) {
    const std::initializer_list<std::pair<const char*, QColor>> colours{
        {"backdrop", theme.backdrop},    {"card", theme.card},       {"idle-fill", theme.idleFill},
        {"border", theme.border},        {"outline", theme.outline}, {"text", theme.text},
        {"muted-text", theme.mutedText}, {"faint", theme.faint},     {"read", theme.read},
        {"read-fill", theme.readFill},   {"written", theme.written}, {"written-fill", theme.writtenFill},
        {"verified", theme.verified},    {"problem", theme.problem}, {"problem-fill", theme.problemFill},
        {"cold", theme.heat(0)},         {"hot", theme.heat(1)}};
    QString variables = theme.isDark ? "color-scheme:dark;--in-light:none;--in-dark:block"
                                     : "color-scheme:light;--in-light:block;--in-dark:none";
    for (const auto& [name, colour] : colours) {
        variables += QString(";--%1:%2").arg(name, colour.name());
    }
    return variables;
}

QString themeRules() {
    return QString(":root{%1}\n:root[data-theme=dark]{%2}\n"
                   "@media (prefers-color-scheme:dark){:root:not([data-theme]){%2}}\n")
        .arg(variablesOf(Theme::light()), variablesOf(Theme::dark()));
}

} // namespace

QString resourceText(const QString& name) {
    loadWebResources();
    QFile file(":/web/" + name);
    if (!file.open(QIODevice::ReadOnly | QIODevice::Text)) {
        throw Error("This program was built without " + name.toStdString() + ".");
    }
    return QString::fromUtf8(file.readAll());
}

QString escaped(const QString& text) {
    return diagram::printable(text).simplified().toHtmlEscaped();
}

QByteArray documentOf(const QString& templateName, const QStringList& sheets, const QString& shown,
                      std::map<QString, QString> parts) {
    const QString blank = resourceText(templateName);
    QString characters = shown + blank;
    for (const auto& [name, markup] : parts) {
        std::ranges::copy_if(markup, std::back_inserter(characters), [](QChar each) { return each > u'~'; });
    }
    parts["icon"] = "data:image/svg+xml;base64," + resourceText("icon.svg").toUtf8().toBase64();
    parts["style"] = themeRules() + fontRulesFor(characters) + resourceText("base.css");
    for (const QString& sheet : sheets) {
        parts["style"] += resourceText(sheet);
    }

    // In one sweep, so that a name in what is filled in stays as it is.
    static const QRegularExpression slot(R"(@(\w+)@)");
    QString document;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : slot.globalMatch(blank)) {
        document += blank.sliced(done, match.capturedStart() - done) + parts.at(match.captured(1));
        done = match.capturedEnd();
    }
    return (document + blank.sliced(done)).toUtf8();
}

} // namespace lanescope::web
