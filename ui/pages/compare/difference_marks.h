#pragma once

#include "ui/figure/flow/flow.h"
#include "ui/model/cursor.h"

#include <QWidget>

namespace lanescope {

class DiagramView;

/// Lies over a diagram, and rings the cells that differ from another diagram's.
class DifferenceMarks : public QWidget {
public:
    DifferenceMarks(DiagramView* view, const Cursor* cursor, const DiagramView* other);

    /// To be called whenever either recording has changed. Unless they are comparable, nothing is marked.
    void restart(bool comparable);
    [[nodiscard]] const std::vector<diagram::ValueIndex>& cellsOf(PassIndex pass);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    DiagramView* m_view;
    const Cursor* m_cursor;
    const DiagramView* m_other;
    bool m_comparable = false;
    std::map<PassIndex, std::vector<diagram::ValueIndex>> m_known;
};

} // namespace lanescope
