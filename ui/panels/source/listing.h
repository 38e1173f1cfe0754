#pragma once

#include "ui/kit/theme/theme.h"

#include <QAbstractScrollArea>

#include <functional>
#include <map>
#include <set>

namespace lanescope {

/// Numbered lines of code to read, not to edit. Long lines wrap under their own indentation.
class Listing : public QAbstractScrollArea {
public:
    /// Lines count from 1, and both ends are included. The default marks nothing.
    struct Span {
        int first = 0;
        int last = 0;
    };

    struct Note {
        QString text;
        QColor Theme::*colour = &Theme::mutedText;
    };

    struct Marker {
        bool isEnabled = true;
        bool hasCondition = false;
    };

    Listing();

    void setText(const QString& text);
    /// Scrolls to `current` if it is out of sight.
    void mark(Span current, const QList<int>& faultyLines);
    /// A line shows as many of its notes as fit after its code, and its tooltip has them all. Those of the current
    /// statement's last line get rows of their own if need be.
    void setNotes(std::map<int, QList<Note>> notes);
    [[nodiscard]] QStringList notesShownOn(int line) const;
    /// By line.
    void setMarkers(std::map<int, Marker> markers);
    /// Lines whose statements never ran.
    void dim(std::set<std::uint32_t> lines);
    [[nodiscard]] bool isDimmed(int line) const { return m_dimmedLines.contains(static_cast<std::uint32_t>(line)); }
    void scrollToLine(int line);
    [[nodiscard]] Span current() const { return m_current; }
    /// In the viewport, for a line that is in view.
    [[nodiscard]] QPoint centreOf(int line) const;
    /// A right click, or one with Shift, is `backwards`.
    void setClickHandler(std::function<void(int line, bool backwards)> handler);
    /// For clicks on the line numbers, of which the same kinds are `other`.
    void setMarginHandler(std::function<void(int line, bool other)> handler);

protected:
    bool viewportEvent(QEvent* event) override;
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
        QList<Note> notes;
        bool isForNotes = false;
    };

    void layOutRows();
    void chooseFont();
    void wrapLine(int line, qsizetype start, qsizetype length, qsizetype columns);
    void paintRow(QPainter& painter, const Row& row, const QRectF& area) const;
    void paintNumber(QPainter& painter, int line, const QRectF& area) const;
    void paintNotes(QPainter& painter, const Row& row, const QRectF& area) const;
    void placeNotes();
    void fitScrollBar();
    void revealCurrent();
    /// Zero below the last.
    [[nodiscard]] int lineAt(QPoint point) const;
    [[nodiscard]] bool isInMargin(QPoint point) const;
    [[nodiscard]] int topMargin() const;
    [[nodiscard]] int firstRowOf(int line) const;
    [[nodiscard]] qsizetype gutterColumns() const;

    QString m_text;
    QList<QStringView> m_lines;
    std::vector<bool> m_inComment;
    std::vector<Row> m_rows;
    QFont m_font;
    double m_columnWidth = 8;
    /// For code and notes.
    qsizetype m_columns = 16;
    int m_rowHeight = 20;
    Span m_current;
    QList<int> m_faultyLines;
    std::set<std::uint32_t> m_dimmedLines;
    std::function<void(int, bool)> m_clickHandler;
    std::function<void(int, bool)> m_marginHandler;
    std::map<int, QList<Note>> m_notes;
    std::map<int, Marker> m_markers;
};

} // namespace lanescope
