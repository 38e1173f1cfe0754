#include "ui/model/documents.h"

#include "core/experiment/authoring.h"
#include "core/experiment/exercise.h"

#include <QFileInfo>

#include <algorithm>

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

void startUnlessActive(QTimer& timer) {
    if (!timer.isActive()) {
        timer.start();
    }
}

} // namespace

Documents::Documents(Choices* choices, Messages* messages) : m_choices(choices), m_messages(messages) {
    m_reloadDelay.setSingleShot(true);
    m_reloadDelay.setInterval(reloadDelay);
    m_draftDelay.setSingleShot(true);
    m_draftDelay.setInterval(draftDelay);
    connect(&m_reloadDelay, &QTimer::timeout, this, &Documents::reload);
    connect(&m_draftDelay, &QTimer::timeout, this, &Documents::keepDrafts);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, [this] { startUnlessActive(m_reloadDelay); });
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] { startUnlessActive(m_reloadDelay); });
    connect(choices, &Choices::startedOver, this, [this] { m_launch = {}; });
    connect(choices, &Choices::opened, this, &Documents::load);
}

Documents::~Documents() {
    keepDrafts();
}

const Document* Documents::answer() const {
    const std::optional<Experiment>& experiment = m_choices->experiment();
    if (!experiment || exerciseOf(*experiment) == nullptr) {
        return nullptr;
    }
    const std::filesystem::path starter = (experiment->folder / exerciseOf(*experiment)->starter).lexically_normal();
    const auto found = std::ranges::find(m_documents, starter, &Document::path);
    return found != m_documents.end() ? &*found : nullptr;
}

bool Documents::awaitsRun(const Document& document) const {
    return document.isModified() && m_restored.contains(document.path());
}

Experiment Documents::withEdits(Experiment experiment) const {
    for (SourceFile& file : experiment.sources) {
        if (const auto found = std::ranges::find(m_documents, file.path, &Document::path); found != m_documents.end()) {
            file.text = found->text();
        }
    }
    return experiment;
}

void Documents::load() {
    const Experiment& experiment = m_choices->experiment().value();
    std::ranges::move(std::exchange(m_documents, {}), std::back_inserter(m_setAside));
    std::erase_if(m_setAside, [&](Document& document) {
        return std::ranges::count(experiment.sources, document.path(), &SourceFile::path) == 0 &&
               m_messages->attempt([&document] { document.keepDraft(); });
    });
    m_restored.clear();
    for (const SourceFile& file : experiment.sources) {
        if (!file.supplied && !file.path.empty() && std::ranges::count(m_documents, file.path, &Document::path) == 0) {
            adopt(file);
        }
    }
    m_messages->attempt([&] { m_launch.open(experiment); });
    const bool describesLaunch = experiment.origin == Origin::Experiment || experiment.origin == Origin::Simulation;
    m_experimentFile = describesLaunch ? experiment.id : "";
    m_experimentTime = timeOfChange(m_experimentFile);
    watch();
    // The files may have changed since they were read, and the run that follows clears what was reported here.
    m_reloadDelay.start();
    m_draftDelay.start();
    emit replaced();
    emit changed();
}

void Documents::adopt(const SourceFile& file) {
    const auto known = std::ranges::find(m_setAside, file.path, &Document::path);
    if (known == m_setAside.end()) {
        m_documents.emplace_back(file);
        m_messages->attempt([this] { m_documents.back().takeOtherDraft(); });
    } else {
        // Edits may be what the experiment runs. Without any, it runs the file.
        if (!known->isModified()) {
            known->noteOnDisk(file.text);
        }
        m_documents.push_back(std::move(*known));
        m_setAside.erase(known);
    }
    if (m_documents.back().text() != file.text) {
        m_restored.insert(file.path);
    }
}

/// A save that renames another file into place ends the watch on the file, and shows only in its folder.
void Documents::watch() {
    QStringList paths;
    const auto add = [&paths](const std::filesystem::path& file) {
        if (const QFileInfo info(file); !file.empty()) {
            paths << info.absoluteFilePath() << info.absolutePath();
        }
    };
    add(m_experimentFile);
    for (const Document& document : m_documents) {
        add(document.path());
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

void Documents::reload() {
    watch();
    bool followed = false;
    for (Document& document : m_documents) {
        m_messages->attempt([&] { followed = document.reread() || followed; });
    }
    if (followed) {
        emit replaced();
        run();
    }
    emit changed();
    const auto changedAt = timeOfChange(m_experimentFile);
    if (QFileInfo(m_experimentFile).exists() && std::exchange(m_experimentTime, changedAt) != changedAt) {
        m_messages->attempt([this] { m_choices->reopen(withEdits(openExperiment(m_experimentFile))); });
    }
}

void Documents::edit(std::size_t document, std::string text) {
    m_documents[document].edit(std::move(text));
    startUnlessActive(m_draftDelay);
    emit changed();
}

void Documents::discardEdits(std::size_t document) {
    m_documents[document].discardEdits();
    emit replaced();
    run();
}

void Documents::takeOtherDraft(std::size_t document) {
    m_messages->attempt([&] {
        if (!m_documents[document].takeOtherDraft() && m_documents[document].hasOtherDrafts()) {
            throw InputError("Those edits are open in another window.");
        }
        m_restored.insert(m_documents[document].path());
    });
    emit replaced();
}

void Documents::run() {
    if (m_choices->experiment()) {
        m_restored.clear();
        m_choices->revise(withEdits(*m_choices->experiment()));
        keepDrafts();
    }
}

void Documents::overrule(const std::filesystem::path& file, const std::string& version) {
    if (const auto found = std::ranges::find(m_documents, file, &Document::path); found != m_documents.end()) {
        found->overrule(version);
    }
}

bool Documents::save() {
    bool saved = true;
    for (Document& document : m_documents) {
        saved = (!document.needsSaving() || m_messages->attempt([&document] { document.save(); })) && saved;
    }
    // On a full disk the drafts would fail too, and their message take the place of this one.
    if (saved) {
        keepDrafts();
    }
    emit changed();
    return saved;
}

bool Documents::keepDrafts() {
    m_draftDelay.stop();
    const auto keep = [this](Document& document) { return m_messages->attempt([&document] { document.keepDraft(); }); };
    std::erase_if(m_setAside, keep);
    const bool keptAll = std::ranges::count_if(m_documents, keep) == std::ssize(m_documents);
    emit changed();
    return keptAll && m_setAside.empty();
}

void Documents::saveAsExperiment(const std::filesystem::path& path) {
    m_messages->attempt([this, &path] {
        const Experiment running = m_choices->experiment().value();
        Experiment saved = saveExperiment(withEdits(redefined(running, m_choices->definition())), path);
        if (!m_launch.waitsBeside(running)) {
            m_launch.discard();
        }
        // A lesson's edits now live in the copy.
        for (Document& document : m_documents) {
            if (document.isLessonFile() && &document != answer()) {
                document.discardEdits();
            }
        }
        m_choices->reopen(withEdits(std::move(saved)), Settings());
    });
}

} // namespace lanescope
