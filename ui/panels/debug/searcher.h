#pragma once

#include "ui/model/debugger.h"

namespace lanescope {

/// Runs the cursor to a breakpoint or to a change, searching off the interface thread. A newer search replaces an older
/// one, and so does any move of the cursor.
class Searcher : public QObject {
    Q_OBJECT

public:
    Searcher(Debugger* debugger, QObject* parent);
    ~Searcher() override;

    void runToBreakpoint(Direction direction);
    void runToChange(const std::string& watch, Direction direction);

    /// What came of the latest search. Empty once the cursor has moved on.
    [[nodiscard]] const QString& outcome() const { return m_outcome; }
    [[nodiscard]] bool isProblem() const { return m_isProblem; }
    void tell(const QString& outcome, bool isProblem = false);

signals:
    void outcomeChanged();

private:
    struct Found {
        std::optional<debug::Halt> halt;
        QString words;
    };

    /// Empty if there is a breakpoint to run to, and all can be used.
    [[nodiscard]] QString whyNotContinue() const;
    void search(const std::function<Found(const debug::Names&, const std::stop_token&)>& work);
    void forget();

    Debugger* m_debugger;
    std::stop_source m_stop;
    QString m_outcome;
    bool m_isProblem = false;
};

} // namespace lanescope
