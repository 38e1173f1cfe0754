#pragma once

#include "ui/model/cursor.h"

#include "core/analysis/inquiry/inquiry.h"

namespace lanescope {

/// Answers questions about the recording on show, off the interface thread. A newer question replaces an older one.
class Inquirer : public QObject {
    Q_OBJECT

public:
    Inquirer(Cursor* cursor, QObject* parent);

    /// Null unless something is picked. It is always about the cursor's recording.
    [[nodiscard]] const std::shared_ptr<const Inquiry>& inquiry() const { return m_inquiry; }

    void ask(const Subject& subject);
    void dismiss();
    /// Follows the work-item that wrote the picked cell, or else the first that takes part in the current step.
    void followWorkItem();

    /// The nearest write of the picked cell, or step of the followed work-item.
    [[nodiscard]] std::optional<EventPlace> nearest(Direction direction) const;
    void runToNearest(Direction direction);
    /// Gives false if no traced work-item ran the line.
    bool runToLine(const QString& fileName, int line, Direction direction);
    void runToFirstNan();

signals:
    void inquiryChanged();
    /// A search came to nothing, and this says why.
    void foundNothing(const QString& title, const QString& explanation);

private:
    struct Answer {
        std::shared_ptr<const Inquiry> inquiry;
        std::optional<Position> position;
    };

    void answer(const std::function<Answer()>& work);
    void adopt(const Answer& answer);

    Cursor* m_cursor;
    std::shared_ptr<const Inquiry> m_inquiry;
    /// Of the followed work-item, an event for each step that playing stops at.
    std::vector<EventPlace> m_itemStops;
    std::uint64_t m_question = 0;
};

} // namespace lanescope
