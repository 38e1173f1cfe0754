#include "ui/editor/drafts.h"

#include "core/base/files.h"
#include "core/experiment/definition_file.h"
#include "core/experiment/lessons.h"
#include "ui/controls/controls.h"

#include <QCryptographicHash>
#include <QDir>
#include <QStandardPaths>

#include <limits>

namespace lanescope {
namespace {

QString draftFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/drafts";
}

QString draftPathOf(const std::filesystem::path& file) {
    std::error_code ignored;
    // Work on a lesson or an exercise must outlast moving the program.
    const auto name = spec::liesUnder(file, spec::lessonFolder())
                          ? std::filesystem::relative(file, spec::lessonFolder(), ignored)
                          : std::filesystem::weakly_canonical(file, ignored);
    const QByteArray path = QByteArray::fromStdString(name.native());
    return draftFolder() + '/' + QCryptographicHash::hash(path, QCryptographicHash::Sha256).toHex().left(32) + ".cl";
}

} // namespace

std::optional<std::string> readDraft(const std::filesystem::path& file) {
    const QString draft = draftPathOf(file);
    if (!QFile::exists(draft))
        return {};
    return readFile(toPath(draft), std::numeric_limits<int>::max());
}

void writeDraft(const std::filesystem::path& file, const std::string& text) {
    QDir().mkpath(draftFolder());
    writeFile(toPath(draftPathOf(file)), text);
}

void removeDraft(const std::filesystem::path& file) {
    QFile::remove(draftPathOf(file));
}

} // namespace lanescope
