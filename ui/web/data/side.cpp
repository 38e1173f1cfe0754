#include "ui/web/data/side.h"

#include "core/recording/source_place.h"
#include "ui/kit/controls/controls.h"
#include "ui/web/data/buffers.h"
#include "ui/web/data/run_panels.h"

namespace lanescope::web {

Side::Side(const Slides& slides, std::size_t side, std::span<const Frame> frames, Pool& pool, FormWriter& forms)
    : m_slides(slides), m_side(side), m_frames(frames), m_run(slides.stop().runs[side]), m_pool(pool),
      m_inquiries(m_run.recording, slides.scene(side), pool, forms),
      m_film(slides.scene(side), listMoments(), slides.stop().runs.size() > 1, forms, pool, m_inquiries) {}

QString Side::questionOf(const Frame& frame) const {
    return frame.kind == Frame::Kind::Step && frame.moves.at(m_side)
               ? questionAt(m_slides.scene(m_side), m_run.timeline, frame.positions.at(m_side))
               : QString();
}

std::vector<diagram::Moment> Side::listMoments() {
    std::vector<diagram::Moment> moments;
    for (const Frame& frame : m_frames) {
        diagram::Moment moment = m_slides.slideOf(frame).sides[m_side].moment;
        moment.withheld = !questionOf(frame).isEmpty();
        if (moments.empty() || moments.back().position != moment.position || moments.back().finding != moment.finding) {
            moments.push_back(std::move(moment));
        }
        m_momentOf.push_back(moments.size() - 1);
    }
    return moments;
}

void Side::addCharts(const Supervision& supervision) {
    m_charts = m_pool.add(chartsOf(m_slides.stop(), m_side, supervision));
}

void Side::addBuffers(std::size_t mostBytes) {
    const Recording& recording = *m_run.recording;
    if (recording.verdict && recording.verdict->isWrong()) {
        m_reference = buffersJson(rowsAgainstReference(recording), m_pool, m_inquiries, mostBytes);
    }
    for (std::size_t frame = 0; frame < m_frames.size(); ++frame) {
        const PassIndex pass = m_frames[frame].positions.at(m_side).pass;
        while (isDrawn(frame) && m_buffers.size() <= pass.value) {
            m_buffers.append(m_buffers.size() < pass.value
                                 ? QJsonArray()
                                 : buffersJson(rowsAroundPass(recording, pass), m_pool, m_inquiries, mostBytes));
        }
    }
}

QJsonObject Side::sourceOf(const diagram::Moment& moment) {
    const Recording& recording = *m_run.recording;
    const auto place =
        recording.passes.empty() ? std::nullopt : sourcePlaceOf(recording, moment.position, moment.finding);
    if (!place) {
        return {};
    }
    if (!m_files.contains(place->file)) {
        m_files[place->file] = sourceFileOf(recording, place->file, m_pool);
    }
    QJsonArray faulty;
    for (const std::uint32_t line : place->faultyLines) {
        faulty.append(static_cast<int>(line));
    }
    return {{"file", m_files[place->file]},
            {"first", static_cast<int>(place->firstLine)},
            {"last", static_cast<int>(place->lastLine)},
            {"isStatement", place->isStatement},
            {"faulty", faulty},
            {"note", moment.firstStep ? "" : toQt(m_slides.scene(m_side).narration(moment.position).row)}};
}

Ref Side::shotAt(std::size_t frame) {
    const diagram::Moment moment = m_slides.slideOf(m_frames[frame]).sides[m_side].moment;
    const diagram::Heading heading = headingOf(m_slides.scene(m_side), m_run.timeline, moment);
    QJsonObject shot{
        {"caption", heading.caption.simplified()},
        {"detail", m_frames[frame].moves.at(m_side) || moment.finding ? heading.detail : "Waiting for the other side"},
        {"question", questionOf(m_frames[frame])},
        {"isProblem", heading.isProblem},
        {"pass", static_cast<int>(moment.position.pass.value)},
        {"frames", m_film.framesAt(m_momentOf[frame])}};
    if (moment.finding) {
        shot["finding"] = static_cast<int>(*moment.finding);
    }
    if (const QJsonObject source = sourceOf(moment); !source.isEmpty()) {
        shot["source"] = source;
    }
    return m_pool.add(shot);
}

QStringList Side::omissions() const {
    QStringList sentences;
    if (m_film.cutsRows()) {
        sentences << "The rows are too wide for the page to show every value. Lanescope's window can zoom and pan.";
    }
    if (!m_inquiries.isComplete() || !m_film.isLitThroughout()) {
        sentences << "The run is too large for the page to tell where every value came from.";
    }
    return sentences;
}

QJsonObject Side::json(const LessonLinks& links) const {
    QJsonObject run = panelsOf(m_run, links);
    run["omissions"] = QJsonArray::fromStringList(omissions());
    run["charts"] = m_charts;
    run["title"] = m_slides.slideOf(m_frames.front()).sides[m_side].title;
    run["sizes"] = m_film.sizes();
    run["buffers"] = m_buffers;
    run["reference"] = m_reference;
    run["inquiries"] = m_inquiries.json();
    return run;
}

} // namespace lanescope::web
