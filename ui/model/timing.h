#pragma once

#include "ui/model/engine_service.h"

namespace lanescope {

/// The times of the unmodified kernels of the recording on show.
class Timing : public QObject {
    Q_OBJECT

public:
    Timing(EngineService* engines, Urgency urgency) : m_job(engines, urgency) {}

    /// The times are still to come.
    [[nodiscard]] bool isAwaited() const { return m_isAwaited; }
    [[nodiscard]] const std::optional<Timings>& timings() const { return m_timings; }
    /// Why there are none, once they are no longer awaited.
    [[nodiscard]] const QString& whyNone() const { return m_whyNone; }

    /// Another recording is on its way, which these times are not of.
    void forget();
    /// Frees the engine until the next measure().
    void interrupt();
    void measure(std::shared_ptr<const Recording> recording);
    void settle(const std::optional<Timings>& timings, const QString& whyNone);
    /// Measuring waits while other work would disturb it.
    void hold(bool held);

signals:
    void changed();

private:
    void proceed();

    /// Null unless it is to be measured.
    std::shared_ptr<const Recording> m_subject;
    bool m_isAwaited = false;
    bool m_isHeld = false;
    std::optional<Timings> m_timings;
    QString m_whyNone;
    Job m_job;
};

} // namespace lanescope
