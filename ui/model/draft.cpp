#include "ui/model/draft.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/experiment/file/definition_file.h"
#include "core/experiment/lessons.h"

#include <QCryptographicHash>
#include <QDir>
#include <QStandardPaths>
#include <QUuid>

#include <algorithm>
#include <limits>

namespace lanescope {
namespace {

/// Beside each draft stands a symbolic link to its file.
QString fileLinkOf(const QString& draft) {
    return draft + ".of";
}

/// Null if another window holds it. A full disk takes no lock, and must not hide a draft.
std::unique_ptr<QLockFile> lockDraft(const QString& draft) {
    auto lock = std::make_unique<QLockFile>(draft + ".lock");
    // Qt takes a stale lock only if the system's own lock on it is free, which also holds for a shared home folder.
    lock->setStaleLockTime(1);
    return lock->tryLock(0) || lock->error() != QLockFile::LockFailedError ? std::move(lock) : nullptr;
}

std::string baseOfDraft(const QString& draft) {
    return QFileInfo(draft).fileName().section('-', 1, 1).toStdString();
}

} // namespace

std::string versionOf(const std::string& text) {
    return QCryptographicHash::hash(QByteArrayView(text), QCryptographicHash::Sha256).toHex().left(32).toStdString();
}

Draft::Draft(const std::filesystem::path& file, Kind kind) : m_ending(kind == Kind::SourceText ? ".cl" : ".toml") {
    std::error_code ignored;
    const bool isLessonFile = spec::liesUnder(file, spec::lessonFolder());
    // Work on a lesson or an exercise must outlast moving the program.
    const std::string name = isLessonFile ? std::filesystem::relative(file, spec::lessonFolder(), ignored)
                                          : std::filesystem::weakly_canonical(file, ignored);
    m_file = isLessonFile ? QString() : QString::fromStdString(name);
    m_stem = QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/drafts/" +
             QString::fromStdString(versionOf(name)) + (kind == Kind::Launch ? "/launch" : "");
}

std::string Draft::base() const {
    return baseOfDraft(m_path);
}

QStringList Draft::others(const std::string& present) const {
    QStringList drafts;
    for (const QFileInfo& entry : QFileInfo(m_stem).dir().entryInfoList({'*' + m_ending}, QDir::Files, QDir::Time)) {
        const QString draft = entry.filePath();
        const QFileInfo link(fileLinkOf(draft));
        const bool isInherited =
            !m_file.isEmpty() && baseOfDraft(draft) == present && link.isSymLink() && !link.exists();
        if (draft.startsWith(m_stem) || isInherited) {
            drafts << draft;
        }
    }
    std::rotate(drafts.begin(), std::ranges::find(drafts, m_path), drafts.end());
    drafts.removeOne(m_path);
    return drafts;
}

bool Draft::takeOther(const std::string& present) {
    for (const QString& draft : others(present)) {
        if (std::unique_ptr<QLockFile> lock = lockDraft(draft)) {
            m_text = readFile(draft.toStdString(), std::numeric_limits<int>::max());
            m_path = draft;
            m_lock = std::move(lock);
            return true;
        }
    }
    return false;
}

void Draft::keep(const std::string& text, const std::string& base) {
    try {
        if (QDir folder = QFileInfo(m_stem).dir(); !folder.mkpath(".")) {
            throw InputError("Cannot make " + folder.path().toStdString() + ".");
        }
        if (!m_path.startsWith(m_stem) || base != this->base()) {
            keepAnew(text, base);
        } else if (m_text != text || !QFile::exists(m_path)) {
            writeFile(path(), text);
        }
        m_text = text;
    } catch (const InputError& error) {
        throw InputError(std::string("Your edits last only while this window is open. ") + error.what());
    }
}

void Draft::keepAnew(const std::string& text, const std::string& base) {
    const QString draft =
        m_stem + '-' + QString::fromStdString(base) + '-' + QUuid::createUuid().toString(QUuid::Id128) + m_ending;
    std::unique_ptr<QLockFile> lock = lockDraft(draft);
    writeFile(draft.toStdString(), text);
    if (!m_file.isEmpty()) {
        QFile::link(m_file, fileLinkOf(draft));
    }
    remove();
    m_path = draft;
    m_lock = std::move(lock);
}

void Draft::remove() {
    if (!m_path.isEmpty()) {
        QFile::remove(m_path);
        QFile::remove(fileLinkOf(m_path));
    }
    m_path.clear();
    m_lock.reset();
    m_text.reset();
}

} // namespace lanescope
