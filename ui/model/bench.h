#pragma once

#include "ui/model/engine_service.h"
#include "ui/model/measurements.h"

namespace lanescope {

struct Session;

struct NamedSurvey {
    /// Short enough for a chart: "H100".
    QString name;
    std::shared_ptr<const Survey> survey;
};

/// Those that come with Lanescope.
const std::vector<NamedSurvey>& builtInSurveys();

/// A session's measurements on larger inputs. It makes those that are wanted one at a time and in the background,
/// while the session is idle.
class Bench : public QObject {
    Q_OBJECT

public:
    /// The session's other parts must exist already.
    explicit Bench(Session& session);

    /// What is on show. For a saved recording it is what that was measured as, and is absent if it carries nothing.
    [[nodiscard]] std::optional<RunRequest> subject() const;
    [[nodiscard]] const Measurements& measurements() const { return m_measurements; }
    /// The shipped ones, those that the user opened, and those that the recording on show carries.
    [[nodiscard]] std::vector<NamedSurvey> surveys() const;
    /// Of the recording on show, with its own device's first.
    [[nodiscard]] const std::vector<NamedSurvey>& carried() const { return m_carried; }
    /// For SavedRecording::surveys.
    [[nodiscard]] std::vector<std::string> toCarry() const;

    /// Replaces what the asker wanted before. Askers take turns.
    void want(const QObject* asker, std::optional<BenchQuestion> question);
    void forget();

    // These throw InputError.
    void open(const std::filesystem::path& file);
    void save(const std::filesystem::path& file) const;

signals:
    /// There is more to show, or the subject has changed.
    void changed();

private:
    [[nodiscard]] std::optional<Survey> ownSurvey() const;
    void carry(const std::vector<std::string>& texts);
    void work();

    Session& m_session;
    Measurements m_measurements;
    std::vector<NamedSurvey> m_opened;
    std::vector<NamedSurvey> m_carried;
    std::optional<RunRequest> m_carriedSubject;
    std::list<std::pair<const QObject*, BenchQuestion>> m_wanted;
    std::optional<BenchQuestion> m_inHand;
    Job m_job;
};

} // namespace lanescope
