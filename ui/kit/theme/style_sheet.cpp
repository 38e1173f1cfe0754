#include "ui/kit/theme/style_sheet.h"

#include <QFile>

// Qt's macro has to stand outside any namespace.
static void loadThemeResources() {
    Q_INIT_RESOURCE(themes);
}

namespace lanescope {

QPalette paletteOf(const Theme& theme) {
    QPalette palette(theme.idleFill, theme.card);
    palette.setColor(QPalette::Base, theme.card);
    palette.setColor(QPalette::AlternateBase, theme.inset);
    palette.setColor(QPalette::Highlight, theme.read);
    palette.setColor(QPalette::HighlightedText, theme.textOnAccent);
    palette.setColor(QPalette::Link, theme.read);
    palette.setColor(QPalette::PlaceholderText, theme.faint);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.faint);
    }
    return palette;
}

QString styleSheetOf(const Theme& theme) {
    loadThemeResources();
    QFile file(":/themes/controls.qss");
    file.open(QFile::ReadOnly);
    QString sheet = QString::fromUtf8(file.readAll());

    const std::initializer_list<std::pair<const char*, QColor>> colours{{"backdrop", theme.backdrop},
                                                                        {"card", theme.card},
                                                                        {"inset", theme.inset},
                                                                        {"idleFill", theme.idleFill},
                                                                        {"border", theme.border},
                                                                        {"outline", theme.outline},
                                                                        {"text", theme.text},
                                                                        {"mutedText", theme.mutedText},
                                                                        {"faint", theme.faint},
                                                                        {"read", theme.read},
                                                                        {"readFill", theme.readFill},
                                                                        {"written", theme.written},
                                                                        {"writtenFill", theme.writtenFill},
                                                                        {"verified", theme.verified},
                                                                        {"problem", theme.problem},
                                                                        {"problemFill", theme.problemFill}};
    for (const auto& [name, colour] : colours) {
        sheet.replace(QString("$(%1)").arg(name), colour.name());
    }
    for (const int size : {13, 14, 20}) {
        sheet.replace(QString("$(size%1)").arg(size), QString("%1px").arg(theme.scaled(size)));
    }
    sheet.replace("$(family)", '"' + theme.font().families().join("\", \"") + '"');
    sheet.replace("$(codeFamily)", '"' + theme.codeFont().families().join("\", \"") + '"');
    return sheet;
}

} // namespace lanescope
