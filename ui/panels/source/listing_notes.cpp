// How Listing shows values beside the code, and breakpoints in its margin.
#include "ui/kit/theme/widget_theme.h"
#include "ui/panels/source/listing.h"

#include <QPainter>

namespace lanescope {
namespace {

/// In columns: between two notes, and between the code and the first.
constexpr qsizetype noteGap = 2;
constexpr int mostNoteRows = 2;

/// Takes from the front of `notes` those that fit between two columns.
QList<Listing::Note> takeFitting(QList<Listing::Note>& notes, qsizetype column, qsizetype columns) {
    QList<Listing::Note> taken;
    while (!notes.isEmpty() && column + notes.front().text.size() <= columns) {
        column += notes.front().text.size() + noteGap;
        taken << notes.takeFirst();
    }
    return taken;
}

} // namespace

void Listing::setNotes(std::map<int, QList<Note>> notes) {
    m_notes = std::move(notes);
    placeNotes();
    fitScrollBar();
    revealCurrent();
    viewport()->update();
}

void Listing::setMarkers(std::map<int, Marker> markers) {
    m_markers = std::move(markers);
    viewport()->update();
}

void Listing::placeNotes() {
    std::erase_if(m_rows, [](const Row& row) { return row.isForNotes; });
    for (Row& row : m_rows) {
        row.notes.clear();
    }
    for (auto [line, notes] : m_notes) {
        if (line < 1 || line > m_lines.size()) {
            continue;
        }
        auto row = m_rows.begin() + firstRowOf(line + 1) - 1;
        const qsizetype after = row->indent + row->length + noteGap;
        QList<Note> left = notes;
        row->notes = takeFitting(left, after, m_columns);
        if (line != m_current.last || left.isEmpty()) {
            continue;
        }
        row->notes.clear();
        const QStringView text = m_lines[line - 1];
        const qsizetype leading = text.trimmed().data() - text.data();
        const qsizetype indent = std::clamp<qsizetype>(leading + noteGap, noteGap, m_columns / 4);
        for (Note& note : notes) {
            if (note.text.size() > m_columns - indent) {
                note.text = note.text.first(m_columns - indent - 1) + u'…';
            }
        }
        for (int added = 0; added < mostNoteRows && !notes.isEmpty(); ++added) {
            row = m_rows.insert(
                row + 1,
                {.line = line, .indent = indent, .notes = takeFitting(notes, indent, m_columns), .isForNotes = true});
        }
    }
}

QStringList Listing::notesShownOn(int line) const {
    QStringList texts;
    for (int row = firstRowOf(line); row < firstRowOf(line + 1); ++row) {
        for (const Note& note : m_rows[row].notes) {
            texts << note.text;
        }
    }
    return texts;
}

void Listing::paintNotes(QPainter& painter, const Row& row, const QRectF& area) const {
    const Theme& theme = themeOf(this);
    qsizetype column = gutterColumns() + row.indent + (row.isForNotes ? 0 : row.length + noteGap);
    const bool isCurrent = row.line >= m_current.first && row.line <= m_current.last;
    for (const Note& note : row.notes) {
        const QRectF place(m_columnWidth * static_cast<double>(column), area.top(),
                           m_columnWidth * static_cast<double>(note.text.size()), area.height());
        painter.setPen(Qt::NoPen);
        painter.setBrush(isCurrent ? theme.card : theme.idleFill);
        painter.drawRoundedRect(place.adjusted(-m_columnWidth / 2, 2, m_columnWidth / 2, -2), 4, 4);
        painter.setPen(theme.*note.colour);
        painter.drawText(place, Qt::AlignVCenter | Qt::TextDontClip, note.text);
        column += note.text.size() + noteGap;
    }
}

/// A breakpoint is a tag around the number: hollow while it is off, and with a question mark if it has a condition.
void Listing::paintNumber(QPainter& painter, int line, const QRectF& area) const {
    const Theme& theme = themeOf(this);
    const QRectF number(0, area.top(), m_columnWidth * (static_cast<double>(gutterColumns()) - 1.5), area.height());
    const auto marker = m_markers.find(line);
    QColor ink = theme.faint;
    if (marker != m_markers.end()) {
        const QRectF tag = number.adjusted(1.5, 2, 1, -2);
        painter.setPen(QPen(theme.read, 1.2));
        painter.setBrush(marker->second.isEnabled ? theme.read : theme.card);
        painter.drawPolygon(QPolygonF({tag.topLeft(),
                                       tag.topRight(),
                                       {tag.right() + m_columnWidth * 0.8, tag.center().y()},
                                       tag.bottomRight(),
                                       tag.bottomLeft()}));
        ink = marker->second.isEnabled ? theme.textOnAccent : theme.read;
    }
    painter.setPen(ink);
    painter.drawText(number, Qt::AlignRight | Qt::AlignVCenter, QString::number(line));
    if (marker != m_markers.end() && marker->second.hasCondition) {
        painter.drawText(number.adjusted(2.5, 0, 0, 0), Qt::AlignVCenter, "?");
    }
}

} // namespace lanescope
