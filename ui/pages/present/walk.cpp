#include "ui/pages/present/walk.h"

#include "ui/kit/controls/controls.h"
#include "ui/kit/text/markdown.h"
#include "ui/pages/present/current_view.h"
#include "ui/panels/transport/player.h"

#include <QScopedValueRollback>

#include <algorithm>

namespace lanescope {

Walk::Walk(Session* first, Session* second)
    : m_sessions{first, second}, m_cursors{&first->cursor, second != nullptr ? &second->cursor : &m_ownCursor} {
    for (std::size_t side = 0; side < m_cursors.size(); ++side) {
        Cursor* each = m_cursors.at(side);
        m_players.at(side) = new Player(each, this);
        for (const auto signal :
             {&Cursor::recordingChanged, &Cursor::foldsChanged, &Cursor::costViewChanged, &Cursor::pictureChanged}) {
            connect(each, signal, this, &Walk::rebuild);
        }
        connect(each, &Cursor::positionChanged, this, &Walk::followCursors);
        connect(each, &Cursor::findingChanged, this, &Walk::followCursors);
        if (const Session* running = m_sessions.at(side)) {
            connect(&running->runs, &Runs::stateChanged, this, &Walk::rebuild);
            connect(&running->timing, &Timing::changed, this, &Walk::rebuild);
        }
    }
    connect(&first->choices, &Choices::startedOver, this, [this] {
        if (!m_isLeading) {
            m_stop.reset();
            m_frame = {};
            m_ownCursor.setRecording(nullptr);
        }
    });
    rebuild();
    if (const Frame& opening = m_slides->frames().front(); opening.positions == m_frame.positions) {
        m_frame = opening;
    }
}

void Walk::arriveAt(std::shared_ptr<const ShownStop> stop, Arrival arrival) {
    m_stop = std::move(stop);
    {
        const QScopedValueRollback leading(m_isLeading, true);
        m_foci = {};
        m_frame = {};
        const bool compares = m_stop->runs.size() > 1;
        // Only the run that was made for the stop is like its other side.
        if (arrival == Arrival::InPlace && !m_stop->runs.empty() && (compares || !cursor(0).recording())) {
            arrival = Arrival::First;
        }
        if (arrival != Arrival::InPlace) {
            load(*m_stop);
        }
    }
    rebuild();
    if (arrival != Arrival::InPlace) {
        show(arrival == Arrival::First ? m_slides->frames().front() : m_slides->frames().back(),
             arrival == Arrival::First);
    }
}

void Walk::load(const ShownStop& stop) {
    m_ownCursor.setRecording(nullptr);
    for (std::size_t side = 0; side < stop.runs.size(); ++side) {
        const ShownRun& run = stop.runs[side];
        const std::any figures = run.figures.value();
        Cursor& each = cursor(side);
        each.setEveryStatement(stop.stop.everyStatement);
        each.setUnfolded(stop.stop.unfolded);
        if (side == 0) {
            const StopRun& named = stop.stop.runs.front();
            m_sessions[0]->runs.adopt(named.target, named.settings,
                                      {{run.recording, run.timings, run.explanation}, figures, run.guess});
        } else {
            each.setRecording(run.recording, {}, figures);
        }
        if (each.recording() == run.recording && each.hasPasses()) {
            each.setFolds(run.timeline, run.timeline.stops().front());
        }
        each.setPicture(stop.picture);
        each.setCostView(stop.cost);
    }
}

Stop Walk::wordsInPlaceOfRuns(std::size_t side) const {
    const Session* waiting = m_sessions.at(side);
    if (waiting == nullptr || !waiting->runs.failure() || !waiting->runs.isIdle()) {
        return {.title = "Running…"};
    }
    return {.title = "This does not run", .note = asMarkdown(toQt(waiting->runs.failure()->message)).toStdString()};
}

ShownStop Walk::stopOnShow() const {
    if (m_stop && m_stop->runs.empty()) {
        return *m_stop;
    }
    std::vector<ShownRun> runs;
    for (std::size_t side = 0; side < (m_stop ? m_stop->runs.size() : m_sessions[1] != nullptr ? 2 : 1); ++side) {
        if (!cursor(side).recording()) {
            return {.stop = wordsInPlaceOfRuns(side)};
        }
        runs.push_back(shownRunOf(cursor(side), m_sessions.at(side)));
        runs.back().focus = m_foci.at(side);
    }
    Stop stop = m_stop ? m_stop->stop : Stop();
    stop.predict = m_predicting ? StepName() : stop.predict;
    ShownStop shown;
    try {
        shown = showAsIs(stop, runs, cursor(0));
    } catch (const InputError&) {
        // With the input that the user has typed since, the run has other steps.
        stop.from = stop.to = {};
        stop.predict = stop.predict ? std::optional(StepName()) : std::nullopt;
        shown = showAsIs(stop, runs, cursor(0));
    }
    shown.number = m_stop ? m_stop->number : 0;
    shown.count = m_stop ? m_stop->count : 0;
    return shown;
}

void Walk::rebuild() {
    if (m_isLeading) {
        return;
    }
    {
        const QScopedValueRollback leading(m_isLeading, true);
        m_ownCursor.setCostView(cursor(0).costView());
        m_ownCursor.setPicture(cursor(0).picture());
    }
    m_slides.emplace(stopOnShow());
    followCursors();
}

void Walk::followCursors() {
    if (m_isLeading) {
        return;
    }
    const std::vector<ShownRun>& runs = m_slides->stop().runs;
    Frame seen;
    bool isSame = m_frame.kind >= Frame::Kind::Listing;
    for (std::size_t side = 0; side < runs.size(); ++side) {
        seen.positions.at(side) = cursor(side).position();
        if (const std::optional<std::size_t> finding = cursor(side).finding()) {
            seen = {Frame::Kind::Finding, seen.positions, seen.moves, side, *finding};
        }
        isSame = isSame && m_frame.findingOf(side) == cursor(side).finding();
    }
    if (runs.empty()) {
        m_frame = m_slides->frames().front();
    } else if (!isSame || seen.positions != m_frame.positions) {
        m_frame = seen;
    }
    emit changed();
}

void Walk::show(Frame frame, bool travels) {
    {
        const QScopedValueRollback leading(m_isLeading, true);
        for (std::size_t side = 0; side < m_slides->stop().runs.size(); ++side) {
            if (!cursor(side).hasPasses()) {
                continue;
            }
            if (travels && frame.kind == Frame::Kind::Step && frame.moves.at(side)) {
                m_players.at(side)->travelTo(frame.positions.at(side));
            } else {
                cursor(side).setPosition(frame.positions.at(side));
                m_players.at(side)->arrive();
            }
            cursor(side).setFinding(frame.findingOf(side));
        }
    }
    m_frame = frame;
    emit changed();
}

void Walk::step(Direction direction) {
    const std::vector<Frame>& frames = m_slides->frames();
    if (direction == Direction::Forward) {
        const auto next = std::ranges::find_if(frames, [this](const Frame& each) { return m_frame.precedes(each); });
        // A question that the user has asked for inside a fold is no frame of the stop.
        if (m_frame.kind == Frame::Kind::Question) {
            show({Frame::Kind::Step, m_frame.positions, m_frame.moves}, true);
        } else if (next != frames.end()) {
            show(*next, true);
        } else {
            emit ranOut(direction);
        }
        return;
    }
    const auto previous = std::find_if(frames.rbegin(), frames.rend(), [this](const Frame& each) {
        return each.precedes(m_frame) && each.kind != Frame::Kind::Question;
    });
    if (previous != frames.rend()) {
        show(*previous, false);
    } else {
        emit ranOut(direction);
    }
}

void Walk::goToEnd(Direction direction) {
    show(direction == Direction::Forward ? m_slides->frames().back() : m_slides->frames().front(), false);
}

void Walk::goToPass(Direction direction) {
    if (m_slides->stop().runs.empty() || !cursor(0).hasPasses()) {
        return;
    }
    const Position wanted = cursor(0).timeline().move(cursor(0).position(), Stride::Pass, direction);
    const std::vector<Frame>& frames = m_slides->frames();
    const auto found = std::ranges::find_if(
        frames, [&](const Frame& each) { return each.kind == Frame::Kind::Step && each.positions[0] >= wanted; });
    show(found != frames.end() ? *found : frames.back(), false);
}

void Walk::stepByFold(FoldMove move) {
    const Cursor& leader = cursor(0);
    if (!m_frame.hasPictures() || !leader.timeline().allows(leader.position(), move)) {
        if (move == FoldMove::Over) {
            step(Direction::Forward);
        }
        return;
    }
    m_frame.kind = m_frame.kind == Frame::Kind::Question ? Frame::Kind::Step : m_frame.kind;
    m_players[0]->step(move);
    if (m_predicting && move != FoldMove::Out &&
        !questionAt(m_slides->scene(0), leader.timeline(), leader.position()).isEmpty()) {
        show({Frame::Kind::Question, m_frame.positions, {true, false}}, false);
    }
}

void Walk::setPredicting(bool predicting) {
    m_predicting = predicting;
    if (!predicting && m_frame.kind == Frame::Kind::Question) {
        step(Direction::Forward);
    }
    rebuild();
}

void Walk::setFocus(std::size_t side, std::optional<diagram::Focus> focus) {
    m_foci.at(side) = focus;
    rebuild();
}

void Walk::withdrawQuestion() {
    if (m_frame.kind != Frame::Kind::Question) {
        return;
    }
    Frame before{Frame::Kind::Step, m_frame.positions};
    for (std::size_t side = 0; side < m_slides->stop().runs.size(); ++side) {
        if (m_frame.withholds(side)) {
            before.positions.at(side) =
                cursor(side).timeline().move(m_frame.positions.at(side), Stride::Statement, Direction::Backward);
        }
    }
    show(before, false);
}

} // namespace lanescope
