#pragma once

#include "ui/model/session.h"
#include "ui/slides/shown_stop.h"

namespace lanescope {

/// The lecture that is open, and the stop that it has come to. It runs the stops around that one in the background.
class Lectern : public QObject {
    Q_OBJECT

public:
    explicit Lectern(Session* session);

    [[nodiscard]] const std::optional<Lecture>& lecture() const { return m_lecture; }
    [[nodiscard]] std::size_t current() const { return m_current; }
    /// Null until it has run. A stop that fails is one of words that say why.
    [[nodiscard]] std::shared_ptr<const ShownStop> shown(std::size_t stop) const;

    /// Nothing closes it.
    void open(std::optional<Lecture> lecture);
    void goTo(std::size_t stop);
    /// Stops run only while it is on. Turning it on takes in what has changed on disk.
    void setRunsAhead(bool runsAhead);

    /// Changes the lecture's file as it is on disk by now, and saves it at once. Gives false, after reporting why, if
    /// it was not saved.
    bool change(const std::function<void(Lecture&)>& edit);

signals:
    /// The lecture or the current stop.
    void changed();
    void stopHasRun(std::size_t stop);

private:
    void replace(Lecture lecture);
    void forgetRuns();
    [[nodiscard]] std::optional<std::size_t> mostUrgent() const;
    void work();

    Session* m_session;
    std::optional<Lecture> m_lecture;
    std::size_t m_current = 0;
    bool m_runsAhead = false;
    std::map<std::size_t, std::shared_ptr<const ShownStop>> m_shown;
    /// Charts that have yet to be measured on this device.
    std::set<std::size_t> m_unmeasured;
    std::size_t m_inHand = 0;
    Job m_job;
};

} // namespace lanescope
