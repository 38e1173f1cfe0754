#include "ui/pages/lecture/lectern.h"

#include "ui/kit/controls/controls.h"
#include "ui/kit/text/markdown.h"
#include "ui/model/own_files.h"

#include <algorithm>

namespace lanescope {
namespace {

/// Recordings can be large, so only so many stops to either side are kept.
constexpr std::size_t stopsKeptAround = 12;

bool readsOwnFiles(const StopRun& run) {
    const Settings& settings = run.settings;
    return originOf(run.target) != Origin::Lesson || !settings.buffers.empty() || !settings.expected.empty() ||
           (settings.input && std::holds_alternative<FileInput>(*settings.input));
}

} // namespace

Lectern::Lectern(Session* session) : m_session(session), m_job(session->engines, Urgency::Background) {
    connect(&session->devices, &Devices::chosen, this, &Lectern::forgetRuns);
    connect(&session->devices, &Devices::changed, this, &Lectern::work);
}

std::shared_ptr<const ShownStop> Lectern::shown(std::size_t stop) const {
    const auto found = m_shown.find(stop);
    return found != m_shown.end() ? found->second : nullptr;
}

void Lectern::open(std::optional<Lecture> lecture) {
    m_lecture = std::move(lecture);
    m_current = 0;
    if (m_lecture && !m_lecture->isShipped()) {
        noteRecentFile(m_lecture->id);
    }
    forgetRuns();
    emit changed();
}

void Lectern::replace(Lecture lecture) {
    if (m_lecture != lecture) {
        m_current = std::min(m_current, lecture.stops.size() - 1);
        m_lecture = std::move(lecture);
        forgetRuns();
        emit changed();
    }
}

void Lectern::goTo(std::size_t stop) {
    m_current = stop;
    std::erase_if(m_shown, [stop](const auto& each) {
        return each.first + stopsKeptAround < stop || each.first > stop + stopsKeptAround;
    });
    work();
    emit changed();
}

void Lectern::setRunsAhead(bool runsAhead) {
    m_runsAhead = runsAhead;
    m_job.withdraw();
    if (runsAhead && m_lecture && !m_lecture->isShipped()) {
        m_session->messages.attempt([this] { replace(openLecture(m_lecture->id)); });
        // The user's own files may have changed, and what failed may have been mended.
        std::erase_if(m_shown, [this](const auto& each) {
            const Stop& stop = m_lecture->stops[each.first];
            return each.second->stop.runs != stop.runs || std::ranges::any_of(stop.runs, readsOwnFiles);
        });
    }
    work();
}

bool Lectern::change(const std::function<void(Lecture&)>& edit) {
    return m_session->messages.attempt([&] {
        std::error_code absent;
        Lecture lecture = std::filesystem::exists(m_lecture->id, absent) ? openLecture(m_lecture->id) : *m_lecture;
        if (lecture.stops.size() != m_lecture->stops.size()) {
            replace(std::move(lecture));
            throw InputError("The lecture's file has other stops by now, and was read again. Repeat your change.");
        }
        edit(lecture);
        replace(saveLecture(lecture));
    });
}

void Lectern::forgetRuns() {
    m_job.withdraw();
    m_shown.clear();
    m_unmeasured.clear();
    work();
}

std::optional<std::size_t> Lectern::mostUrgent() const {
    std::vector<std::size_t> wanted;
    for (std::size_t stop = m_current; stop <= m_current + stopsKeptAround && stop < m_lecture->stops.size(); ++stop) {
        wanted.push_back(stop);
    }
    if (m_current > 0) {
        wanted.insert(wanted.begin() + std::min<std::ptrdiff_t>(2, std::ssize(wanted)), m_current - 1);
    }
    // Measuring takes seconds, and other runs would disturb it, so it comes last.
    auto found = std::ranges::find_if(wanted, [this](std::size_t stop) { return !m_shown.contains(stop); });
    if (found == wanted.end()) {
        found = std::ranges::find_if(wanted, [this](std::size_t stop) { return m_unmeasured.contains(stop); });
    }
    return found != wanted.end() ? std::optional(*found) : std::nullopt;
}

void Lectern::work() {
    const std::optional<std::size_t> wanted = m_runsAhead && m_lecture ? mostUrgent() : std::nullopt;
    if (!wanted) {
        return;
    }
    const std::size_t stop = *wanted;
    const std::optional<DeviceInfo>& device = m_session->devices.current();
    const bool isWaitedFor = stop <= m_current + 1 && stop != m_inHand && !m_shown.contains(stop);
    if ((m_job.isPending() && !isWaitedFor) ||
        (!device && m_session->devices.isScanning() && needsDevice(m_lecture->stops[stop]))) {
        return;
    }
    const auto keep = [this, stop](const ShownStop& result) {
        m_shown[stop] = std::make_shared<const ShownStop>(result);
        if (result.chart && !result.chart->isMeasured && m_session->devices.current()) {
            m_unmeasured.insert(stop);
        } else {
            m_unmeasured.erase(stop);
        }
        work();
        emit stopHasRun(stop);
    };
    m_inHand = stop;
    m_job.start(
        [lecture = *m_lecture, stop, device, charts = m_shown.contains(stop) ? Charts::Measured : Charts::Shipped](
            Engine& engine, const Supervision& supervision) {
            return runStopOf(engine, lecture, stop, device, charts, supervision);
        },
        keep,
        [this, keep, stop](const RunFailure& failure) {
            keep({.stop = {.title = "This stop does not run", .note = asMarkdown(toQt(failure.message)).toStdString()},
                  .number = stop + 1,
                  .count = m_lecture->stops.size()});
        });
}

} // namespace lanescope
