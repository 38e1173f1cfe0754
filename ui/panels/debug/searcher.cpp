#include "ui/panels/debug/searcher.h"

#include "ui/kit/controls/background.h"
#include "ui/kit/controls/controls.h"

namespace lanescope {
namespace {

QString sideOfStep(Direction direction) {
    return direction == Direction::Forward ? "after this step" : "before this step";
}

/// A fold that is taken whole ends with its stop, so going back comes to that step first.
Position searchOrigin(const Cursor& cursor, Direction direction) {
    const Fold* fold = cursor.timeline().foldAt(cursor.position());
    if (fold == nullptr || direction == Direction::Forward || !fold->last.step) {
        return cursor.position();
    }
    return {fold->last.pass, StepIndex(fold->last.step->value + 1)};
}

} // namespace

Searcher::Searcher(Debugger* debugger, QObject* parent) : QObject(parent), m_debugger(debugger) {
    connect(&debugger->cursor(), &Cursor::positionChanged, this, &Searcher::forget);
    connect(debugger, &Debugger::breakpointsChanged, this, &Searcher::forget);
}

Searcher::~Searcher() {
    m_stop.request_stop();
}

void Searcher::forget() {
    std::exchange(m_stop, {}).request_stop();
    tell({});
}

void Searcher::tell(const QString& outcome, bool isProblem) {
    m_isProblem = isProblem;
    if (std::exchange(m_outcome, outcome) != outcome) {
        emit outcomeChanged();
    }
}

void Searcher::search(const std::function<Found(const debug::Names&, const std::stop_token&)>& work) {
    std::exchange(m_stop, {}).request_stop();
    const std::stop_token stop = m_stop.get_token();
    computeInBackground(
        this, [work, stop, names = m_debugger->names()] { return work(*names, stop); },
        [this, stop](const Found& found) {
            if (stop.stop_requested()) {
                return;
            }
            if (found.halt) {
                m_debugger->cursor().showStep(found.halt->position);
                m_debugger->choose(found.halt->place);
            }
            tell(found.words);
        });
}

QString Searcher::whyNotContinue() const {
    const std::vector<debug::Breakpoint>& breakpoints = m_debugger->breakpoints();
    for (const debug::Breakpoint& breakpoint : breakpoints) {
        if (breakpoint.isEnabled && !debug::flawOf(*m_debugger->names(), breakpoint).empty()) {
            return QString("Mend the breakpoint on line %1 first, or switch it off.").arg(breakpoint.line);
        }
    }
    return std::ranges::any_of(breakpoints, &debug::Breakpoint::isEnabled) ? "" : "No breakpoint is on.";
}

void Searcher::runToBreakpoint(Direction direction) {
    if (!m_debugger->cursor().hasPasses()) {
        return;
    }
    if (const QString why = whyNotContinue(); !why.isEmpty()) {
        tell(why, true);
        return;
    }
    search([direction, breakpoints = m_debugger->breakpoints(), from = searchOrigin(m_debugger->cursor(), direction),
            item = m_debugger->item()](const debug::Names& names, const std::stop_token& stop) -> Found {
        const debug::Continuation outcome = debug::runToBreakpoint(names, breakpoints, from, direction, item, stop);
        if (!outcome.halt) {
            return {{},
                    QString("No breakpoint holds %1. %2").arg(sideOfStep(direction), toQt(outcome.remark)).trimmed()};
        }
        const QString others = outcome.items > 1 ? ", and for " + counted(outcome.items - 1, "other") : "";
        return {outcome.halt, QString("The breakpoint holds for %1%2.")
                                  .arg(toQt(debug::nameOfItem(names.recording(), *outcome.halt)), others)};
    });
}

void Searcher::runToChange(const std::string& watch, Direction direction) {
    const std::optional<debug::ItemPlace> item = m_debugger->item();
    if (!item) {
        return;
    }
    search([watch, direction, formula = debug::parseFormula(watch),
            from = debug::Halt{searchOrigin(m_debugger->cursor(), direction), *item}](
               const debug::Names& names, const std::stop_token& stop) -> Found {
        if (const std::optional<Position> position = debug::runToChange(names, formula, from, direction, stop)) {
            return {debug::Halt{*position, from.place}};
        }
        return {{}, QString("%1 does not change %2.").arg(toQt(watch), sideOfStep(direction))};
    });
}

} // namespace lanescope
