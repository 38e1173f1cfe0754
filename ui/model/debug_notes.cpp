#include "ui/model/debug_notes.h"

#include <QCryptographicHash>
#include <QSettings>

namespace lanescope {

std::string debugKeyOf(const Recording& recording) {
    QCryptographicHash hash(QCryptographicHash::Sha1);
    hash.addData(recording.plan.title);
    for (const SourceFile& file : recording.plan.source.files) {
        std::error_code ignored;
        hash.addData(file.supplied ? "" : absolute(file.path, ignored).lexically_normal().string());
    }
    return "debug/" + hash.result().toHex().toStdString();
}

DebugNotes rememberedDebugNotes(const std::string& key) {
    const QVariantMap form = QSettings().value(QString::fromStdString(key)).toMap();
    DebugNotes notes;
    for (const QVariant& each : form["breakpoints"].toList()) {
        const QVariantMap fields = each.toMap();
        const std::string file = fields["file"].toString().toStdString();
        notes.breakpoints.push_back({file, std::max(fields["line"].toUInt(), 1U),
                                     fields["condition"].toString().toStdString(), fields["enabled"].toBool()});
    }
    for (const QString& watch : form["watches"].toStringList()) {
        notes.watches.push_back(watch.toStdString());
    }
    const QVariantMap texts = form["texts"].toMap();
    for (auto text = texts.begin(); text != texts.end(); ++text) {
        notes.texts[text.key().toStdString()] = qUncompress(text.value().toByteArray()).toStdString();
    }
    return notes;
}

void rememberDebugNotes(const std::string& key, const DebugNotes& notes) {
    QVariantList breakpoints;
    QVariantMap texts;
    for (const debug::Breakpoint& breakpoint : notes.breakpoints) {
        const QString file = QString::fromStdString(breakpoint.fileName);
        breakpoints << QVariantMap{{"file", file},
                                   {"line", breakpoint.line},
                                   {"condition", QString::fromStdString(breakpoint.condition)},
                                   {"enabled", breakpoint.isEnabled}};
        if (const auto text = notes.texts.find(breakpoint.fileName);
            text != notes.texts.end() && !texts.contains(file)) {
            texts[file] = qCompress(QByteArray::fromStdString(text->second));
        }
    }
    QStringList watches;
    std::ranges::transform(notes.watches, std::back_inserter(watches), QString::fromStdString);
    if (breakpoints.isEmpty() && watches.isEmpty()) {
        QSettings().remove(QString::fromStdString(key));
    } else {
        QSettings().setValue(QString::fromStdString(key),
                             QVariantMap{{"breakpoints", breakpoints}, {"watches", watches}, {"texts", texts}});
    }
}

} // namespace lanescope
