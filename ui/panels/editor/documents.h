#pragma once

#include "ui/model/session.h"

#include <QFileSystemWatcher>

namespace lanescope {

/// One of the experiment's source files. Its texts are bytes, in whatever encoding and line ends the file has.
struct Document {
    std::string name;
    std::filesystem::path path;
    std::string onDisk;
    std::string text;
    /// A lesson's own file is never written.
    bool isLessonFile = false;
    /// The edits were made before the experiment was last opened.
    bool wasRestored = false;
    /// Another program changed the file while there were edits.
    bool conflicts = false;
    /// The student's answer to an exercise.
    bool isAnswer = false;
    /// As this window last read or wrote it. Until the text changes here, another window's newer draft is left alone.
    std::optional<std::string> draft;

    [[nodiscard]] bool isModified() const { return text != onDisk; }
};

/// The open experiment's sources: their edits, their drafts, and their changes on disk.
class Documents : public QObject {
    Q_OBJECT

public:
    explicit Documents(Session* session);
    ~Documents() override;

    [[nodiscard]] const std::vector<Document>& all() const { return m_documents; }
    [[nodiscard]] bool anyModified() const;

    void edit(std::size_t document, std::string text);
    void discardEdits(std::size_t document);
    /// Saves the user's own files. Gives false, after reporting why, if one could not be written.
    bool save();
    /// Writes the experiment with the user's choices and edits, and goes on with what was written.
    void saveAsExperiment(const std::filesystem::path& path);
    /// Reruns the experiment with the texts as edited.
    void run();
    [[nodiscard]] Experiment withEdits(Experiment experiment) const;

signals:
    /// The list, or a text other than through edit().
    void replaced();
    void changed();

private:
    void load();
    void watch();
    void reloadChanged();
    bool reloadSources();
    void keepDrafts();
    void reporting(const std::function<void()>& action);

    Session* m_session;
    std::vector<Document> m_documents;
    /// The .toml or .sim file, if the experiment came from one, and when it was last changed.
    std::filesystem::path m_experimentFile;
    std::filesystem::file_time_type m_experimentTime;
    QFileSystemWatcher m_watcher;
    QTimer m_reloadDelay;
    QTimer m_draftDelay;
};

} // namespace lanescope
