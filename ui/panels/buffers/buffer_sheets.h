#pragma once

#include "ui/panels/buffers/buffer_sheet.h"

#include <QScrollArea>

namespace lanescope {

enum class BufferView : std::uint8_t { Automatic, Tables, Pictures, Strips };

/// A sheet for each row, side by side. Those of one shape scroll together.
class BufferSheets : public QScrollArea {
    Q_OBJECT

public:
    explicit BufferSheets(ShownBuffers* shown);

    /// Strips are another widget's to show.
    void setView(BufferView view);
    [[nodiscard]] bool hasSheets() const { return !m_sheets.empty(); }
    /// On the last sheet with the mark.
    void focusMark();

signals:
    void menuRequested(std::size_t row, const QPoint& globalPlace);
    void cellPicked(lanescope::BufferCell cell);
    void numbersRequested();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void rebuild();
    void arrange();
    void scrollWith(const BufferSheet* leader);

    ShownBuffers* m_shown;
    BufferView m_view = BufferView::Automatic;
    std::vector<BufferSheet*> m_sheets;
};

} // namespace lanescope
