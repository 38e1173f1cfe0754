#pragma once

#include "ui/panels/buffers/summary.h"

#include <QAbstractScrollArea>
#include <QFuture>

namespace lanescope {

class Inquiry;

/// Rows of cells under one ruler of indices. Only what is in view is ever looked at, so length costs nothing.
class BufferGrid : public QAbstractScrollArea {
    Q_OBJECT

public:
    BufferGrid();

    void setRows(std::vector<BufferRow> rows);
    void setHexadecimal(bool hexadecimal);
    /// Rings the cells that it reaches. Null rings none.
    void setInquiry(std::shared_ptr<const Inquiry> inquiry);
    /// Scrolls to an index and marks its column.
    void goTo(std::size_t index);

    [[nodiscard]] const std::vector<BufferRow>& rows() const { return m_rows; }
    [[nodiscard]] std::optional<std::size_t> markedIndex() const { return m_marked; }
    /// In the viewport. The index is in view.
    [[nodiscard]] QRectF areaOf(std::size_t row, std::size_t index) const;
    [[nodiscard]] std::size_t longestRow() const;
    [[nodiscard]] QString textOf(const BufferRow& row, std::size_t index) const;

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

    void summarizeRow(std::size_t row);
    void measure();
    void paintRuler(QPainter& painter) const;
    void paintLabel(QPainter& painter, std::size_t row, const QRect& area) const;
    void paintCell(QPainter& painter, std::size_t row, std::size_t index, const QRectF& area) const;
    [[nodiscard]] std::optional<std::size_t> rowAt(const QPoint& place) const;
    [[nodiscard]] std::optional<std::size_t> indexAt(const QPoint& place) const;
    [[nodiscard]] std::optional<QPen> ringOf(const BufferRow& row, std::size_t index) const;
    [[nodiscard]] QString toolTipAt(const QPoint& place) const;
    [[nodiscard]] QString textOf(Scalar value) const;
    [[nodiscard]] std::size_t firstIndex() const;
    [[nodiscard]] std::size_t endIndex() const;
    [[nodiscard]] int topOf(std::size_t row) const;
    [[nodiscard]] int leftOf(std::size_t index) const;

    std::vector<BufferRow> m_rows;
    /// Long rows are summarised in the background, and have none until then.
    std::vector<std::optional<Summary>> m_summaries;
    /// Owns the summaries on their way for the current rows.
    std::unique_ptr<QObject> m_pending;
    std::vector<QFuture<Summary>> m_futures;
    Metrics m_metrics;
    std::optional<std::size_t> m_marked;
    std::shared_ptr<const Inquiry> m_inquiry;
    bool m_hexadecimal = false;
};

} // namespace lanescope
