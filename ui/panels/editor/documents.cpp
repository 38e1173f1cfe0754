#include "ui/panels/editor/documents.h"

#include "core/base/files.h"
#include "core/experiment/authoring.h"
#include "core/experiment/exercise.h"
#include "core/experiment/file/definition_file.h"
#include "core/experiment/file/source_file.h"
#include "core/experiment/lessons.h"
#include "ui/kit/controls/controls.h"
#include "ui/panels/editor/drafts.h"

#include <QFileInfo>

namespace lanescope {
namespace {

/// Other editors save in several steps.
constexpr std::chrono::milliseconds reloadDelay{150};
/// The most typing that a crash can cost.
constexpr std::chrono::milliseconds draftDelay{250};

std::filesystem::file_time_type timeOfChange(const std::filesystem::path& file) {
    std::error_code ignored;
    return std::filesystem::last_write_time(file, ignored);
}

} // namespace

Documents::Documents(Session* session) : m_session(session) {
    m_reloadDelay.setSingleShot(true);
    m_reloadDelay.setInterval(reloadDelay);
    m_draftDelay.setSingleShot(true);
    m_draftDelay.setInterval(draftDelay);
    connect(&m_reloadDelay, &QTimer::timeout, this, &Documents::reloadChanged);
    connect(&m_draftDelay, &QTimer::timeout, this, &Documents::keepDrafts);
    const auto reloadSoon = [this] {
        if (!m_reloadDelay.isActive()) {
            m_reloadDelay.start();
        }
    };
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, reloadSoon);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, reloadSoon);
    connect(session, &Session::opened, this, &Documents::load);
}

Documents::~Documents() {
    if (m_draftDelay.isActive()) {
        keepDrafts();
    }
}

bool Documents::anyModified() const {
    return std::ranges::any_of(m_documents, &Document::isModified);
}

void Documents::reporting(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        emit m_session->problemArose(error.what());
    }
}

void Documents::load() {
    if (m_draftDelay.isActive()) {
        keepDrafts();
    }
    const Experiment& experiment = *m_session->experiment();
    m_documents.clear();
    for (const SourceFile& file : experiment.sources) {
        if (file.supplied || file.path.empty() || std::ranges::count(m_documents, file.path, &Document::path) > 0) {
            continue;
        }
        Document document{file.name, file.path, file.text, file.text, spec::liesUnder(file.path, spec::lessonFolder())};
        // The experiment may already be running edited text.
        reporting([&document] { document.onDisk = spec::readSource(document.path).text; });
        reporting([&document] { document.draft = readDraft(document.path); });
        document.text = document.draft.value_or(document.text);
        document.wasRestored = document.text != file.text;
        const spec::Exercise* exercise = exerciseOf(experiment);
        document.isAnswer =
            exercise != nullptr && file.path == (experiment.folder / exercise->starter).lexically_normal();
        m_documents.push_back(std::move(document));
    }
    const bool describesLaunch = experiment.origin == Origin::Experiment || experiment.origin == Origin::Simulation;
    m_experimentFile = describesLaunch ? experiment.id : "";
    m_experimentTime = timeOfChange(m_experimentFile);
    watch();
    emit replaced();
    emit changed();
}

/// A save that renames another file into place ends the watch on the file, and shows only in its folder.
void Documents::watch() {
    QStringList paths;
    const auto add = [&paths](const std::filesystem::path& file) {
        if (const QFileInfo info(pathText(file)); !file.empty()) {
            paths << info.absoluteFilePath() << info.absolutePath();
        }
    };
    add(m_experimentFile);
    for (const Document& document : m_documents) {
        add(document.path);
    }
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty()) {
        m_watcher.removePaths(watched);
    }
    paths.removeDuplicates();
    paths.removeIf([](const QString& path) { return !QFile::exists(path); });
    if (!paths.isEmpty()) {
        m_watcher.addPaths(paths);
    }
}

bool Documents::reloadSources() {
    bool reloaded = false;
    for (Document& document : m_documents) {
        if (!QFile::exists(pathText(document.path))) {
            continue;
        }
        std::string onDisk = document.onDisk;
        reporting([&] { onDisk = spec::readSource(document.path).text; });
        if (onDisk == document.onDisk) {
            continue;
        }
        document.conflicts = document.isModified() && document.text != onDisk;
        document.onDisk = onDisk;
        if (!document.conflicts) {
            document.text = onDisk;
            reloaded = true;
        }
    }
    return reloaded;
}

void Documents::reloadChanged() {
    watch();
    if (reloadSources()) {
        emit replaced();
        run();
    }
    emit changed();
    const auto changedAt = timeOfChange(m_experimentFile);
    if (QFile::exists(pathText(m_experimentFile)) && std::exchange(m_experimentTime, changedAt) != changedAt) {
        reporting([this] { m_session->reopen(withEdits(openExperiment(m_experimentFile))); });
    }
}

void Documents::edit(std::size_t document, std::string text) {
    m_documents[document].text = std::move(text);
    if (!m_draftDelay.isActive()) {
        m_draftDelay.start();
    }
    emit changed();
}

void Documents::discardEdits(std::size_t document) {
    Document& discarded = m_documents[document];
    discarded.text = discarded.onDisk;
    discarded.wasRestored = discarded.conflicts = false;
    keepDrafts();
    emit replaced();
    emit changed();
    run();
}

bool Documents::save() {
    std::optional<QString> failure;
    for (Document& document : m_documents) {
        if (document.isLessonFile || !document.isModified()) {
            continue;
        }
        try {
            writeFile(document.path, document.text);
            document.onDisk = document.text;
            document.wasRestored = document.conflicts = false;
        } catch (const Error& error) {
            failure = error.what();
        }
    }
    keepDrafts();
    emit changed();
    // Last, since on a full disk the drafts fail too, and their message would take its place.
    if (failure) {
        emit m_session->problemArose(*failure);
    }
    return !failure;
}

void Documents::keepDrafts() {
    m_draftDelay.stop();
    for (Document& document : m_documents) {
        if (!document.isModified()) {
            if (std::exchange(document.draft, std::nullopt)) {
                removeDraft(document.path);
            }
        } else if (document.draft != document.text) {
            reporting([&document] {
                writeDraft(document.path, document.text);
                document.draft = document.text;
            });
        }
    }
}

void Documents::saveAsExperiment(const std::filesystem::path& path) {
    reporting([this, &path] {
        Experiment experiment = redefined(m_session->experiment().value(), m_session->definition());
        Experiment saved = saveExperiment(withEdits(std::move(experiment)), path);
        if (const Experiment& running = m_session->experiment().value(); !hasWaitingLaunch(running)) {
            removeLaunchDraft(running);
        }
        // A lesson's edits now live in the copy.
        for (Document& document : m_documents) {
            if (document.isLessonFile && !document.isAnswer) {
                document.text = document.onDisk;
            }
        }
        keepDrafts();
        m_session->reopen(withEdits(std::move(saved)), Settings());
    });
}

Experiment Documents::withEdits(Experiment experiment) const {
    for (SourceFile& file : experiment.sources) {
        if (const auto document = std::ranges::find(m_documents, file.path, &Document::path);
            document != m_documents.end()) {
            file.text = document->text;
        }
    }
    return experiment;
}

void Documents::run() {
    if (!m_session->experiment()) {
        return;
    }
    keepDrafts();
    m_session->revise(withEdits(*m_session->experiment()));
}

} // namespace lanescope
