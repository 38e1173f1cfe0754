#include "ui/web/data/chapter.h"

#include "ui/figure/wording.h"
#include "ui/kit/controls/controls.h"
#include "ui/web/data/boards.h"
#include "ui/web/data/side.h"

#include <cmath>
#include <deque>

namespace lanescope::web {
namespace {

/// For the steps alone. The rest gets what they leave of the bytes wanted, or else half as much as they take.
constexpr std::size_t mostStepBytes = 3'000'000;
/// A longer run takes too long to draw at a third size.
constexpr std::size_t mostFramesForHall = 200;

bool hasShots(const Frame& frame) {
    return frame.hasPictures() && frame.kind != Frame::Kind::Question;
}

class ChapterWriter {
public:
    ChapterWriter(const ShownStop& stop, const LessonLinks& links, const Supervision& supervision)
        : m_slides(stop), m_links(links), m_supervision(supervision) {
        std::ranges::copy_if(m_slides.frames(), std::back_inserter(m_pictured), hasShots);
        for (std::size_t side = 0; side < stop.runs.size(); ++side) {
            m_sides.emplace_back(m_slides, side, m_pictured, m_pool, m_forms);
        }
    }

    Chapter write(std::size_t wantedBytes) {
        fillPool(wantedBytes);
        const QJsonArray steps = stepsJson();
        QJsonArray runs;
        QStringList omissions = m_cuts;
        for (Side& side : m_sides) {
            runs.append(side.json(m_links));
            omissions << side.omissions();
        }
        const bool isWords = m_slides.frames().front().kind == Frame::Kind::Words;
        QJsonArray note = proseOf(isWords ? QString() : toQt(m_slides.stop().stop.note), m_links);
        for (const QString& cut : std::as_const(m_cuts)) {
            note.append(QJsonArray{"p.remark", cut});
        }
        return {m_pool.textWith(QJsonObject{{"note", note}, {"runs", runs}, {"steps", steps}}), omissions};
    }

private:
    /// Each side gets its share of the room that is left.
    template <class Add>
    void shareOut(std::size_t mostBytes, Add add) {
        std::size_t waiting = m_sides.size();
        for (Side& side : m_sides) {
            const std::size_t used = std::min(m_pool.packedSize(), mostBytes);
            add(side, used + (mostBytes - used) / waiting--);
        }
    }

    void fillPool(std::size_t wantedBytes) {
        const auto draw = [this](Film::Size size, std::size_t mostBytes) {
            shareOut(mostBytes, [&](Side& side, std::size_t limit) { side.film().draw(size, limit, m_supervision); });
        };
        const auto light = [this](Film::Size size, std::size_t mostBytes) {
            shareOut(mostBytes,
                     [&](Side& side, std::size_t limit) { side.film().drawFaded(size, limit, m_supervision); });
        };
        draw(Film::Usual, mostStepBytes);
        const std::size_t room = std::max(wantedBytes, m_pool.packedSize() * 3 / 2);
        for (Side& side : m_sides) {
            side.addCharts(m_supervision);
        }
        // Each part leaves some room for those after it.
        const auto share = [&](double part) {
            const std::size_t used = std::min(m_pool.packedSize(), room);
            return used + static_cast<std::size_t>(part * static_cast<double>(room - used));
        };
        shareOut(share(0.4), [](Side& side, std::size_t limit) { side.addBuffers(limit); });
        draw(Film::Narrow, share(0.6));
        light(Film::Usual, share(0.5));
        light(Film::Narrow, share(0.4));
        if (m_pool.packedSize() < room / 2 && m_pictured.size() <= mostFramesForHall) {
            draw(Film::Hall, room);
            light(Film::Hall, room);
        }
        shareOut(room, [this](Side& side, std::size_t limit) { side.inquiries().answer(limit, m_supervision); });
    }

    [[nodiscard]] QString trackOf(const Frame& frame) const {
        const ShownRun& run = m_slides.stop().runs.front();
        const Position position = frame.positions.front();
        if (run.recording->passes.empty()) {
            return {};
        }
        const Fold* fold = run.timeline.foldAt(position);
        return fold != nullptr && fold->kind == Fold::Kind::Routine
                   ? toQt(run.recording->plan.routineCalls[fold->subject].name)
                   : diagram::passTitle(run.recording->plan, position.pass);
    }

    /// Steps are counted as by `--step`.
    QJsonObject nameOf(const Frame& frame) {
        const Position position = frame.positions.at(frame.moves.front() ? 0 : 1);
        if (frame.kind == Frame::Kind::Finding) {
            const std::size_t before = frame.side == 0 ? 0 : m_slides.stop().runs.front().recording->findings.size();
            return {{"kind", "finding"}, {"address", QString("finding=%1").arg(before + frame.finding + 1)}};
        }
        if (!position.step) {
            const bool isStart = position.pass.value == 0;
            return {{"kind", "start"},
                    {"address", isStart ? "step=0" : QString("pass=%1").arg(position.pass.value + 1)}};
        }
        const bool isFold = m_slides.stop().runs.front().timeline.foldAt(frame.positions.front()) != nullptr;
        return {{"kind", isFold ? "fold" : "step"}, {"address", QString("step=%1").arg(++m_stepNumber)}};
    }

    [[nodiscard]] QJsonObject boardStep(const Frame& frame) const {
        using enum Frame::Kind;
        const QString name = frame.kind == Listing ? "Source" : frame.kind == Counts ? "Counts" : "";
        return {{"kind", "board"},
                {"address", name.isEmpty() ? "" : "show=" + name.toLower()},
                {"track", name},
                {"shots", QJsonArray()},
                {"board", boardOf(m_slides, frame, m_links, m_supervision)}};
    }

    QJsonArray stepsJson() {
        const ShownStop& stop = m_slides.stop();
        if (!stop.runs.empty()) {
            m_stepNumber = std::ranges::count_if(stop.runs.front().timeline.stops(),
                                                 [&](Position each) { return each.step && each < stop.first; });
        }
        QJsonArray steps;
        QStringList missing;
        std::size_t pictured = 0;
        bool isAsked = false;
        for (const Frame& frame : m_slides.frames()) {
            const bool wasAsked = std::exchange(isAsked, frame.kind == Frame::Kind::Question);
            if (frame.kind == Frame::Kind::Listing && stop.count == 0 && stop.runs.size() == 1) {
                // The source stands beside every step anyway.
                continue;
            }
            if (!frame.hasPictures()) {
                steps.append(boardStep(frame));
            } else if (hasShots(frame)) {
                QJsonObject step = nameOf(frame);
                if (addShots(step, pictured++, wasAsked)) {
                    steps.append(step);
                } else if (frame.kind == Frame::Kind::Step && step["kind"] != "start") {
                    missing << groupedNumber(m_stepNumber);
                }
            }
        }
        if (!missing.isEmpty()) {
            m_cuts << QString("The run is too long for a page: of its %1 steps, those from %2 to %3 are left out. "
                              "A smaller input would show them all.")
                          .arg(groupedNumber(m_stepNumber), missing.front(), missing.back());
        }
        return steps;
    }

    /// False if there was no room for its pictures.
    bool addShots(QJsonObject& step, std::size_t frame, bool isAsked) {
        if (!std::ranges::all_of(m_sides, [&](const Side& side) { return side.isDrawn(frame); })) {
            return false;
        }
        QJsonArray shots;
        for (Side& side : m_sides) {
            shots.append(side.shotAt(frame));
        }
        step["shots"] = shots;
        const Position reached = m_pictured[frame].positions.front();
        step["place"] = std::ldexp(reached.pass.value, 32) + (reached.step ? reached.step->value + 1 : 0);
        step["track"] = trackOf(m_pictured[frame]);
        for (std::size_t side = 0; side < m_sides.size(); ++side) {
            const Position position = m_pictured[frame].positions.at(side);
            const double slowness = m_slides.scene(side).costMarks(position, m_slides.stop().cost).turns.slowness();
            if (slowness > step.value("slowness").toDouble(1)) {
                step["slowness"] = slowness;
            }
        }
        if (std::ranges::any_of(m_sides, [&](const Side& side) { return side.asks(frame); })) {
            step["asks"] = isAsked ? "always" : "if predicting";
        }
        return true;
    }

    Slides m_slides;
    const LessonLinks& m_links;
    const Supervision& m_supervision;
    Pool m_pool;
    FormWriter m_forms{m_pool};
    std::vector<Frame> m_pictured;
    std::deque<Side> m_sides;
    std::uint64_t m_stepNumber = 0;
    QStringList m_cuts;
};

} // namespace

Chapter chapterOf(const ShownStop& stop, std::size_t wantedBytes, const LessonLinks& links,
                  const Supervision& supervision) {
    return ChapterWriter(stop, links, supervision).write(wantedBytes);
}

} // namespace lanescope::web
