#include "ui/model/timing.h"

namespace lanescope {

void Timing::forget() {
    interrupt();
    m_timings.reset();
    m_isAwaited = true;
}

void Timing::interrupt() {
    m_job.withdraw();
    m_subject.reset();
}

void Timing::measure(std::shared_ptr<const Recording> recording) {
    m_subject = std::move(recording);
    m_isAwaited = true;
    proceed();
    emit changed();
}

void Timing::settle(const std::optional<Timings>& timings, const QString& whyNone) {
    interrupt();
    m_isAwaited = false;
    m_timings = timings;
    m_whyNone = whyNone;
    emit changed();
}

void Timing::hold(bool held) {
    if (std::exchange(m_isHeld, held) != held) {
        proceed();
    }
}

void Timing::proceed() {
    if (m_isHeld || !m_subject) {
        m_job.withdraw();
        return;
    }
    m_job.start(
        [subject = m_subject](Engine& engine, const Supervision& supervision) {
            return engine.time(*subject, supervision);
        },
        [this](const std::optional<Timings>& timings) {
            settle(timings, "Not timed: the kernels have not been shown safe to run without guards.");
        },
        [this](const RunFailure& failure) { settle({}, "Not timed. " + QString::fromStdString(failure.message)); });
}

} // namespace lanescope
