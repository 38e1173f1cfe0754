#pragma once

#include "ui/panels/buffers/shown_buffers.h"

#include <QAbstractScrollArea>

namespace lanescope {

/// Rows of cells under one ruler of indices. Only what is in view is ever looked at, so length costs nothing.
class BufferGrid : public QAbstractScrollArea {
    Q_OBJECT

public:
    BufferGrid();

    void setRows(std::vector<BufferRow> rows) { m_shown.setRows(std::move(rows)); }
    /// Scrolls to an index and marks its column.
    void goTo(std::size_t index) { m_shown.mark(index); }

    [[nodiscard]] ShownBuffers& shown() { return m_shown; }
    [[nodiscard]] const std::vector<BufferRow>& rows() const { return m_shown.rows(); }
    [[nodiscard]] std::optional<std::size_t> markedIndex() const { return m_shown.markedIndex(); }
    /// In the viewport. The index is in view.
    [[nodiscard]] QRectF areaOf(std::size_t row, std::size_t index) const;

signals:
    void menuRequested(std::size_t row, const QPoint& globalPlace);
    void cellPicked(lanescope::BufferCell cell);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    struct Metrics {
        int labelWidth = 0;
        int rulerHeight = 0;
        int rowHeight = 1;
        int cellWidth = 1;
    };

    void measure();
    void paintRuler(QPainter& painter) const;
    void paintLabel(QPainter& painter, std::size_t row, const QRect& area) const;
    [[nodiscard]] std::optional<std::size_t> rowAt(const QPoint& place) const;
    [[nodiscard]] std::optional<std::size_t> indexAt(const QPoint& place) const;
    [[nodiscard]] QString toolTipAt(const QPoint& place) const;
    [[nodiscard]] std::size_t firstIndex() const;
    [[nodiscard]] std::size_t endIndex() const;
    [[nodiscard]] int topOf(std::size_t row) const;
    [[nodiscard]] int leftOf(std::size_t index) const;

    ShownBuffers m_shown;
    Metrics m_metrics;
};

} // namespace lanescope
