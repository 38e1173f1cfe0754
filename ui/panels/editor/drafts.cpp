#include "ui/panels/editor/drafts.h"

#include "core/base/files.h"
#include "core/experiment/file/definition_file.h"
#include "core/experiment/lessons.h"
#include "ui/kit/controls/controls.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QStandardPaths>

#include <limits>

namespace lanescope {
namespace {

QString draftFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/drafts";
}

QString draftPathOf(const std::filesystem::path& file, const char* ending = ".cl") {
    std::error_code ignored;
    // Work on a lesson or an exercise must outlast moving the program.
    const auto name = spec::liesUnder(file, spec::lessonFolder())
                          ? std::filesystem::relative(file, spec::lessonFolder(), ignored)
                          : std::filesystem::weakly_canonical(file, ignored);
    const QByteArray path = QByteArray::fromStdString(name.native());
    return draftFolder() + '/' + QCryptographicHash::hash(path, QCryptographicHash::Sha256).toHex().left(32) + ending;
}

void keepDraft(const QString& draft, const std::string& text) {
    const std::string consequence = "Your edits last only while they are open. ";
    const std::filesystem::path path = toPath(draft);
    try {
        create_directories(path.parent_path());
        writeFile(path, text);
    } catch (const std::filesystem::filesystem_error& error) {
        throw InputError(consequence + "Cannot make " + path.parent_path().string() + ": " + error.code().message() +
                         ".");
    } catch (const InputError& error) {
        throw InputError(consequence + error.what());
    }
}

QString launchDraftPathOf(const Experiment& experiment) {
    return draftPathOf(experiment.folder / std::filesystem::path(experiment.id).filename(), "/launch.toml");
}

} // namespace

std::optional<std::string> readDraft(const std::filesystem::path& file) {
    const QString draft = draftPathOf(file);
    if (!QFile::exists(draft)) {
        return {};
    }
    return readFile(toPath(draft), std::numeric_limits<int>::max());
}

void writeDraft(const std::filesystem::path& file, const std::string& text) {
    keepDraft(draftPathOf(file), text);
}

void removeDraft(const std::filesystem::path& file) {
    QFile::remove(draftPathOf(file));
}

bool hasWaitingLaunch(const Experiment& experiment) {
    QFile draft(launchDraftPathOf(experiment));
    if (!draft.open(QFile::ReadOnly)) {
        return false;
    }
    return !experiment.definition || draft.readAll().toStdString() != spec::definitionText(*experiment.definition);
}

spec::Definition readLaunchDraft(const Experiment& experiment) {
    return spec::readDetachedDefinition(toPath(launchDraftPathOf(experiment)), experiment.folder);
}

void writeLaunchDraft(const Experiment& experiment) {
    keepDraft(launchDraftPathOf(experiment), spec::definitionText(*experiment.definition));
}

void removeLaunchDraft(const Experiment& experiment) {
    QDir(QFileInfo(launchDraftPathOf(experiment)).path()).removeRecursively();
}

} // namespace lanescope
