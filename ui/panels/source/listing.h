#pragma once

#include <QAbstractScrollArea>

#include <functional>

namespace lanescope {

/// Numbered lines of code to read, not to edit. Long lines wrap under their own indentation.
class Listing : public QAbstractScrollArea {
public:
    /// Lines count from 1, and both ends are included. The default marks nothing.
    struct Span {
        int first = 0;
        int last = 0;
    };

    Listing();

    void setText(const QString& text);
    /// Scrolls to `current` if it is out of sight.
    void mark(Span current, const QList<int>& faultyLines);
    void scrollToLine(int line);
    [[nodiscard]] Span current() const { return m_current; }
    /// In the viewport, for a line that is in view.
    [[nodiscard]] QPoint centreOf(int line) const;
    /// A right click, or one with Shift, is `backwards`.
    void setClickHandler(std::function<void(int line, bool backwards)> handler);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Row {
        int line = 0;
        /// The part of the text on this row.
        qsizetype start = 0;
        qsizetype length = 0;
        /// Extra columns before a row that continues a line.
        qsizetype indent = 0;
    };

    void layOutRows();
    void chooseFont();
    void wrapLine(int line, qsizetype start, qsizetype length, qsizetype columns);
    void paintRow(QPainter& painter, const Row& row, const QRectF& area) const;
    void revealCurrent();
    [[nodiscard]] int topMargin() const;
    [[nodiscard]] int firstRowOf(int line) const;
    [[nodiscard]] qsizetype gutterColumns() const;

    QString m_text;
    QList<QStringView> m_lines;
    std::vector<bool> m_inComment;
    std::vector<Row> m_rows;
    QFont m_font;
    double m_columnWidth = 8;
    int m_rowHeight = 20;
    Span m_current;
    QList<int> m_faultyLines;
    std::function<void(int, bool)> m_clickHandler;
};

} // namespace lanescope
