#include "ui/panels/source/listing.h"

#include "ui/kit/controls/controls.h"
#include "ui/kit/text/code_text.h"
#include "ui/kit/theme/widget_theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace lanescope {
namespace {

constexpr int smallestCodeSize = 12;
constexpr int largestCodeSize = 16;
constexpr int narrowestStretch = 84;
/// Lines longer than this wrap, and do not shrink the rest.
constexpr qsizetype widestFittedLine = 64;
constexpr qsizetype shallowestAlignment = 10;

} // namespace

Listing::Listing() {
    setObjectName("listing");
    setAccessibleName("Source");
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAutoFillBackground(false);
    followTheme(this, [this](const Theme&) { layOutRows(); });
}

void Listing::setText(const QString& text) {
    QString plain = QString(text).remove('\r').replace('\t', "    ");
    if (plain.endsWith('\n')) {
        plain.chop(1);
    }
    if (plain == m_text) {
        return;
    }
    m_text = plain;
    m_lines = QStringView(m_text).split('\n');
    m_inComment = commentMask(m_text);
    m_current = {};
    m_notes.clear();
    layOutRows();
    verticalScrollBar()->setValue(0);
}

void Listing::mark(Span current, const QList<int>& faultyLines) {
    m_current = current;
    m_faultyLines = faultyLines;
    revealCurrent();
    viewport()->update();
}

void Listing::dim(std::set<std::uint32_t> lines) {
    m_dimmedLines = std::move(lines);
    viewport()->update();
}

void Listing::scrollToLine(int line) {
    verticalScrollBar()->setValue(firstRowOf(line));
}

int Listing::firstRowOf(int line) const {
    const auto row =
        std::partition_point(m_rows.begin(), m_rows.end(), [line](const Row& each) { return each.line < line; });
    return static_cast<int>(row - m_rows.begin());
}

void Listing::revealCurrent() {
    if (m_current.first == 0) {
        return;
    }
    QScrollBar* bar = verticalScrollBar();
    const int first = firstRowOf(m_current.first);
    const int end = firstRowOf(m_current.last + 1);
    if (first <= bar->value() || end >= bar->value() + bar->pageStep()) {
        bar->setValue(std::min(first, (first + end - bar->pageStep()) / 2));
    }
}

qsizetype Listing::gutterColumns() const {
    return std::max<qsizetype>(QString::number(m_lines.size()).size(), 2) + 3;
}

void Listing::chooseFont() {
    qsizetype longest = 0;
    for (const QStringView line : m_lines) {
        longest = std::max(longest, std::min(line.size(), widestFittedLine));
    }
    const auto fitsIn = [this, longest](int size, int stretch) {
        m_font = themeOf(this).codeFont(size);
        m_font.setStretch(stretch);
        m_columnWidth = QFontMetricsF(m_font).horizontalAdvance(QString(100, '0')) / 100;
        return m_columnWidth * static_cast<double>(longest + gutterColumns()) <= width() - 12;
    };
    // Past the smallest size, the letters grow narrower and keep their height.
    int size = largestCodeSize;
    int stretch = QFont::Unstretched;
    while (!fitsIn(size, stretch) && stretch > narrowestStretch) {
        if (size > smallestCodeSize) {
            --size;
        } else {
            stretch -= 4;
        }
    }
    m_rowHeight = m_font.pixelSize() * 8 / 5;
}

void Listing::layOutRows() {
    chooseFont();
    // The scroll bar's room is always left free, or its coming would wrap the lines anew.
    m_columns = std::max<qsizetype>(static_cast<qsizetype>((width() - 12) / m_columnWidth) - gutterColumns(), 16);
    const int topLine = m_rows.empty() ? 1 : m_rows[verticalScrollBar()->value()].line;
    m_rows.clear();
    int number = 0;
    for (const QStringView line : m_lines) {
        wrapLine(++number, line.data() - m_text.constData(), line.size(), m_columns);
    }
    placeNotes();
    fitScrollBar();
    scrollToLine(topLine);
    revealCurrent();
    viewport()->update();
}

void Listing::fitScrollBar() {
    const int visibleRows = std::max(1, viewport()->height() / m_rowHeight);
    verticalScrollBar()->setPageStep(visibleRows);
    verticalScrollBar()->setRange(0, std::max(0, static_cast<int>(m_rows.size()) - visibleRows));
}

void Listing::wrapLine(int line, qsizetype start, qsizetype length, qsizetype columns) {
    const qsizetype end = start + length;
    qsizetype leading = 0;
    while (leading < length && m_text.at(start + leading) == ' ') {
        ++leading;
    }

    // A line that is aligned under an opening bracket gives up some of its indentation before it breaks.
    if (const qsizetype excess = length - columns; excess > 0 && leading - excess >= shallowestAlignment) {
        start += excess;
    }

    qsizetype indent = 0;
    while (end - start > columns - indent) {
        const qsizetype room = columns - indent;
        const qsizetype taken = bestBreakIn(QStringView(m_text).sliced(start, room + 1));
        m_rows.push_back({line, start, taken, indent});
        start += taken;
        indent = std::min(leading + 4, columns / 2);
    }
    if (start < end || indent == 0) {
        m_rows.push_back({line, start, end - start, indent});
    }
}

int Listing::topMargin() const {
    return std::min(viewport()->height() % m_rowHeight, 8);
}

QPoint Listing::centreOf(int line) const {
    const int row = firstRowOf(line) - verticalScrollBar()->value();
    return {viewport()->width() / 2, topMargin() + row * m_rowHeight + m_rowHeight / 2};
}

void Listing::setClickHandler(std::function<void(int, bool)> handler) {
    m_clickHandler = std::move(handler);
    viewport()->setCursor(Qt::PointingHandCursor);
}

void Listing::setMarginHandler(std::function<void(int, bool)> handler) {
    m_marginHandler = std::move(handler);
}

int Listing::lineAt(QPoint point) const {
    const int row = verticalScrollBar()->value() + (point.y() - topMargin()) / m_rowHeight;
    return row >= 0 && row < std::ssize(m_rows) ? m_rows[row].line : 0;
}

bool Listing::isInMargin(QPoint point) const {
    return point.x() < m_columnWidth * (static_cast<double>(gutterColumns()) - 0.5);
}

void Listing::mousePressEvent(QMouseEvent* event) {
    const auto& handler = isInMargin(event->pos()) ? m_marginHandler : m_clickHandler;
    if (const int line = lineAt(event->pos()); handler && line != 0) {
        handler(line, event->button() == Qt::RightButton || event->modifiers().testFlag(Qt::ShiftModifier));
    }
}

bool Listing::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip || !m_clickHandler) {
        return QAbstractScrollArea::viewportEvent(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    QStringList lines;
    if (const auto notes = m_notes.find(lineAt(help->pos())); notes != m_notes.end() && !isInMargin(help->pos())) {
        std::ranges::transform(notes->second, std::back_inserter(lines), &Note::text);
    }
    lines << (isInMargin(help->pos()) ? "Click for a breakpoint. With Shift, give it a condition."
                                      : "Click a line to run to it. With Shift, run backwards.");
    QToolTip::showText(help->globalPos(), plainToolTip(lines.join('\n')), this);
    return true;
}

void Listing::resizeEvent(QResizeEvent* /*event*/) {
    layOutRows();
}

void Listing::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.setFont(m_font);
    painter.setRenderHint(QPainter::Antialiasing);
    QRectF area(0, topMargin(), viewport()->width(), m_rowHeight);
    const auto first = static_cast<std::size_t>(verticalScrollBar()->value());
    for (std::size_t row = first; row < std::min(m_rows.size(), first + verticalScrollBar()->pageStep()); ++row) {
        paintRow(painter, m_rows[row], area);
        area.translate(0, m_rowHeight);
    }
}

void Listing::paintRow(QPainter& painter, const Row& row, const QRectF& area) const {
    const Theme& theme = themeOf(this);
    const bool isFaulty = m_faultyLines.contains(row.line);
    if (isFaulty || (row.line >= m_current.first && row.line <= m_current.last)) {
        painter.fillRect(area, isFaulty ? theme.problemFill : theme.writtenFill);
        painter.fillRect(QRectF(area.topLeft(), QSizeF(4, area.height())), isFaulty ? theme.problem : theme.written);
    }
    const double gutter = m_columnWidth * static_cast<double>(gutterColumns());
    if (row.indent == 0) {
        paintNumber(painter, row.line, area);
    }
    paintNotes(painter, row, area);
    const auto rowBegin = m_inComment.begin() + row.start;
    const auto rowEnd = rowBegin + row.length;
    for (auto run = rowBegin; run != rowEnd;) {
        const auto runEnd = std::find(run, rowEnd, !*run);
        const double left = gutter + m_columnWidth * static_cast<double>(row.indent + (run - rowBegin));
        painter.setPen(isDimmed(row.line) ? theme.faint : *run ? theme.mutedText : theme.text);
        painter.drawText(area.adjusted(left, 0, 0, 0), Qt::AlignVCenter,
                         m_text.mid(run - m_inComment.begin(), runEnd - run));
        run = runEnd;
    }
}

} // namespace lanescope
