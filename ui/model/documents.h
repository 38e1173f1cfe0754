#pragma once

#include "ui/model/choices.h"
#include "ui/model/document.h"
#include "ui/model/launch_draft.h"

#include <QFileSystemWatcher>
#include <QTimer>

#include <set>

namespace lanescope {

/// The open experiment's files: their edits, their drafts, and their changes on disk.
class Documents : public QObject {
    Q_OBJECT

public:
    Documents(Choices* choices, Messages* messages);
    ~Documents() override;

    [[nodiscard]] const std::vector<Document>& all() const { return m_documents; }
    /// The student's answer, if an exercise is open.
    [[nodiscard]] const Document* answer() const;
    /// It has edits from before the experiment was opened, which have not run since.
    [[nodiscard]] bool awaitsRun(const Document& document) const;
    [[nodiscard]] Experiment withEdits(Experiment experiment) const;
    [[nodiscard]] LaunchDraft& launch() { return m_launch; }

    void edit(std::size_t document, std::string text);
    void discardEdits(std::size_t document);
    void takeOtherDraft(std::size_t document);
    /// Reruns the experiment with the texts as edited.
    void run();
    /// Takes in what has changed on disk.
    void reload();
    /// See Document::overrule.
    void overrule(const std::filesystem::path& file, const std::string& version);

    // These two give false, after reporting why, if some edits are not safe on disk.
    /// Saves the user's own files.
    bool save();
    bool keepDrafts();

    /// Writes the experiment with the user's choices and edits, and goes on with what was written.
    void saveAsExperiment(const std::filesystem::path& path);

signals:
    /// The list, or a text other than through edit().
    void replaced();
    void changed();

private:
    void load();
    void adopt(const SourceFile& file);
    void watch();

    Choices* m_choices;
    Messages* m_messages;
    std::vector<Document> m_documents;
    /// Of earlier experiments. Their drafts could not be written, so their edits live only here.
    std::vector<Document> m_setAside;
    /// The files whose edits were there before the experiment was opened.
    std::set<std::filesystem::path> m_restored;
    LaunchDraft m_launch;
    /// The .toml or .sim file, if the experiment came from one, and when it was last changed.
    std::filesystem::path m_experimentFile;
    std::filesystem::file_time_type m_experimentTime;
    QFileSystemWatcher m_watcher;
    QTimer m_reloadDelay;
    QTimer m_draftDelay;
};

} // namespace lanescope
