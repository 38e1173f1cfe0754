#pragma once

#include "ui/panels/buffers/buffer_picture.h"

#include <QAbstractScrollArea>

namespace lanescope {

/// One state of one buffer under its title, as a table of its rows and columns or as a picture.
class BufferSheet : public QAbstractScrollArea {
    Q_OBJECT

public:
    BufferSheet(ShownBuffers* shown, std::size_t row, bool isPicture);

    [[nodiscard]] const BufferRow& row() const { return m_shown->rows()[m_row]; }
    [[nodiscard]] bool isPicture() const { return m_isPicture; }
    /// In the viewport.
    [[nodiscard]] QRectF areaOf(std::size_t index) const;
    /// What shows all of its cells at its present height, and what shows all of the words above them.
    [[nodiscard]] int widthOfCells() const;
    [[nodiscard]] int widthOfWords() const;
    /// After a change of height, which a hidden widget is not told of.
    void measure();

signals:
    void menuRequested(std::size_t row, const QPoint& globalPlace);
    void cellPicked(lanescope::BufferCell cell);
    /// The user wants the numbers around the marked pixel.
    void numbersRequested();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    void revealMark();
    void pick(std::size_t index);
    void paintTitle(QPainter& painter) const;
    void paintTable(QPainter& painter) const;
    void paintPicture(QPainter& painter);
    /// The numbers in a line of the table, and its lines. Slices stand one under another.
    [[nodiscard]] std::size_t lineLength() const;
    [[nodiscard]] std::size_t lineCount() const;
    [[nodiscard]] QString lineLabel(std::size_t line) const;
    [[nodiscard]] QString columnLabel(std::size_t column) const;
    /// In a low panel, the details follow the title on its line.
    [[nodiscard]] bool isLow() const;
    [[nodiscard]] int titleHeight() const;
    [[nodiscard]] PictureLayout pictureLayout() const;
    [[nodiscard]] std::optional<std::size_t> indexAt(QPointF place) const;

    ShownBuffers* m_shown;
    std::size_t m_row;
    bool m_isPicture;
    /// The corner of the first cell in view.
    QPoint m_origin;
    QSize m_cell{1, 1};
    /// As last painted, with the colour of its unwritten cells.
    QImage m_picture;
    QColor m_unwritten;
};

} // namespace lanescope
