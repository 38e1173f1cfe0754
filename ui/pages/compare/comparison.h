#pragma once

#include "ui/model/session.h"

namespace lanescope {

/// A second run that follows the window's own: it takes the same input and parameters.
class Comparison : public QObject {
public:
    /// What the second run does not take from the first.
    enum class Kind : std::uint8_t { Lessons, Devices };

    Comparison(Session* session, Kind kind);
    ~Comparison() override;

    [[nodiscard]] Kind kind() const { return m_kind; }
    [[nodiscard]] Session& secondSession() { return m_second; }
    /// Both have a recording, and each answers to the choices on show.
    [[nodiscard]] bool isComplete() const;

private:
    void followFirstSession();
    void matchChoices();
    [[nodiscard]] Experiment secondExperiment() const;
    /// Two runs on one device would slow each other, so each is timed alone.
    void takeTurnsAtTiming();

    Session* m_first;
    Kind m_kind;
    Session m_second;
    /// The first experiment when the second was last matched to it.
    std::optional<Experiment> m_matched;
    bool m_stale = true;
    bool m_matching = false;
};

} // namespace lanescope
