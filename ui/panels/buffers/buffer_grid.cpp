#include "ui/panels/buffers/buffer_grid.h"

#include "core/analysis/inquiry/inquiry.h"
#include "ui/kit/controls/background.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/theme/widget_theme.h"

#include <QCoreApplication>
#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace lanescope {
namespace {

constexpr std::size_t longestSummarizedAtOnce = 1 << 16;
constexpr double cellTextSize = 14;
constexpr double gridSmallText = 11;
constexpr int gridMargin = 16;
constexpr int histogramWidth = 36;

QString shortNumber(Scalar value) {
    return isFloating(value.type) ? QString::number(value.toDouble(), 'g', 4) : toQt(value.toString());
}

/// "int[16] · 1 to 9 · 2 changed"
QString detailsOf(const BufferRow& row, const std::optional<Summary>& summary) {
    const Array& values = row.state.values;
    QStringList parts{toQt(nameOf(values.type())) + "[" + QString::number(values.size()) + "]"};
    if (summary && summary->range) {
        const auto [low, high] = *summary->range;
        parts << (low == high ? shortNumber(low) : shortNumber(low) + " to " + shortNumber(high));
    } else if (summary && row.state.writtenBits && !values.empty()) {
        parts << "never written";
    }
    if (summary && row.baseline) {
        parts << groupedNumber(summary->differences) + (row.when.empty() ? " differing" : " changed");
    }
    return parts.join(" · ");
}

void paintHistogram(QPainter& painter, const Summary& summary, const QRect& area, const QColor& colour) {
    const auto tallest = static_cast<double>(std::ranges::max(summary.histogram));
    const double pitch = area.width() / static_cast<double>(summary.histogram.size());
    double left = area.left();
    for (const std::size_t count : summary.histogram) {
        const double height = std::ceil(area.height() * static_cast<double>(count) / tallest);
        painter.fillRect(QRectF(left, area.top() + area.height() - height, pitch - 1, height), colour);
        left += pitch;
    }
}

} // namespace

BufferGrid::BufferGrid() {
    setObjectName("bufferGrid");
    setAccessibleName("Buffers");
    setFrameShape(NoFrame);
    viewport()->setAutoFillBackground(false);
    connect(horizontalScrollBar(), &QScrollBar::valueChanged, this, &BufferGrid::measure, Qt::QueuedConnection);
    followTheme(this, [this](const Theme&) { measure(); });
}

void BufferGrid::setRows(std::vector<BufferRow> rows) {
    for (QFuture<Summary>& future : std::exchange(m_futures, {})) {
        future.cancel();
    }
    m_pending = std::make_unique<QObject>();
    m_rows = std::move(rows);
    m_summaries.assign(m_rows.size(), std::nullopt);
    for (std::size_t row = 0; row < m_rows.size(); ++row) {
        summarizeRow(row);
    }
    if (m_marked >= longestRow()) {
        m_marked.reset();
    }
    measure();
}

void BufferGrid::summarizeRow(std::size_t row) {
    if (m_rows[row].state.values.size() <= longestSummarizedAtOnce) {
        m_summaries[row] = summarize(m_rows[row]);
        return;
    }
    m_futures.push_back(computeInBackground(
        m_pending.get(), [shown = m_rows[row]] { return summarize(shown); },
        [this, row](const Summary& summary) {
            m_summaries[row] = summary;
            measure();
        }));
}

void BufferGrid::setHexadecimal(bool hexadecimal) {
    m_hexadecimal = hexadecimal;
    measure();
}

void BufferGrid::setInquiry(std::shared_ptr<const Inquiry> inquiry) {
    m_inquiry = std::move(inquiry);
    viewport()->update();
}

void BufferGrid::goTo(std::size_t index) {
    m_marked = index;
    horizontalScrollBar()->setValue(static_cast<int>(index) - std::min(2, horizontalScrollBar()->pageStep() / 2));
    measure();
}

std::size_t BufferGrid::longestRow() const {
    std::size_t longest = 0;
    for (const BufferRow& row : m_rows) {
        longest = std::max(longest, row.state.values.size());
    }
    return longest;
}

QString BufferGrid::textOf(Scalar value) const {
    if (!m_hexadecimal) {
        return toQt(value.toString());
    }
    return QString::number(value.bits, 16).rightJustified(2 * static_cast<qsizetype>(sizeOf(value.type)), '0');
}

QString BufferGrid::textOf(const BufferRow& row, std::size_t index) const {
    return row.state.isWritten(index) ? textOf(row.state.values[index]) : "·";
}

std::size_t BufferGrid::firstIndex() const {
    return horizontalScrollBar()->value();
}

std::size_t BufferGrid::endIndex() const {
    return firstIndex() + horizontalScrollBar()->pageStep();
}

int BufferGrid::leftOf(std::size_t index) const {
    return m_metrics.labelWidth + static_cast<int>(index - firstIndex()) * m_metrics.cellWidth;
}

void BufferGrid::measure() {
    const Theme& theme = themeOf(this);
    const QFontMetrics titles(theme.codeFont(12));
    const QFontMetrics details(theme.font(gridSmallText));
    // Cells are as wide as the values that could come into view need.
    const std::size_t reach = firstIndex() + std::min(64, viewport()->width() / 32);
    qsizetype characters = 0;
    int labelWidth = theme.scaled(150);
    for (std::size_t row = 0; row < m_rows.size(); ++row) {
        labelWidth = std::max({labelWidth, titles.horizontalAdvance(toQt(m_rows[row].title())),
                               details.horizontalAdvance(detailsOf(m_rows[row], m_summaries[row]))});
        for (std::size_t index = firstIndex(); index < std::min(reach, m_rows[row].state.values.size()); ++index) {
            characters = std::max(characters, textOf(m_rows[row], index).size());
        }
    }
    const int digit = QFontMetrics(theme.font(cellTextSize)).horizontalAdvance('0');
    const int indexWidth = details.horizontalAdvance('0') * static_cast<int>(QString::number(longestRow()).size());
    m_metrics = {.labelWidth = std::min(labelWidth, viewport()->width() * 2 / 5) + gridMargin + histogramWidth + 20,
                 .rulerHeight = theme.scaled(17),
                 .rowHeight =
                     std::clamp((viewport()->height() - theme.scaled(17)) / 3, theme.scaled(33), theme.scaled(42)),
                 .cellWidth = std::max({theme.scaled(34), digit * static_cast<int>(characters) + 14, indexWidth + 8})};
    const int room = viewport()->width() - m_metrics.labelWidth - 8;
    m_metrics.cellWidth =
        std::max(m_metrics.cellWidth, std::min(theme.scaled(50), room / std::max(1, static_cast<int>(longestRow()))));

    const int columns = std::max(1, room / m_metrics.cellWidth);
    horizontalScrollBar()->setPageStep(columns);
    horizontalScrollBar()->setRange(0, std::max(0, static_cast<int>(longestRow()) - columns));
    const int height = viewport()->height() - m_metrics.rulerHeight;
    verticalScrollBar()->setPageStep(height);
    verticalScrollBar()->setSingleStep(m_metrics.rowHeight / 3);
    verticalScrollBar()->setRange(0, std::max(0, static_cast<int>(m_rows.size()) * m_metrics.rowHeight - height));
    viewport()->update();
}

void BufferGrid::resizeEvent(QResizeEvent* /*event*/) {
    measure();
}

void BufferGrid::wheelEvent(QWheelEvent* event) {
    if (verticalScrollBar()->maximum() == 0 || event->modifiers().testFlag(Qt::ShiftModifier)) {
        QCoreApplication::sendEvent(horizontalScrollBar(), event);
    } else {
        QAbstractScrollArea::wheelEvent(event);
    }
}

void BufferGrid::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_rows.empty()) {
        painter.setFont(themeOf(this).font(13));
        painter.setPen(themeOf(this).mutedText);
        painter.drawText(viewport()->rect(), Qt::AlignCenter, "No buffers to show.");
        return;
    }
    paintRuler(painter);
    painter.setClipRect(viewport()->rect().adjusted(0, m_metrics.rulerHeight, 0, 0));
    for (std::size_t row = verticalScrollBar()->value() / m_metrics.rowHeight; row < m_rows.size(); ++row) {
        const int top = topOf(row);
        if (top > viewport()->height()) {
            break;
        }
        paintLabel(painter, row,
                   QRect(gridMargin, top + 1, m_metrics.labelWidth - gridMargin - 12, m_metrics.rowHeight - 5));
        for (std::size_t index = firstIndex(); index < std::min(endIndex(), m_rows[row].state.values.size()); ++index) {
            paintCell(painter, row, index, areaOf(row, index));
        }
    }
}

QRectF BufferGrid::areaOf(std::size_t row, std::size_t index) const {
    return QRectF(leftOf(index), topOf(row), m_metrics.cellWidth, m_metrics.rowHeight).adjusted(0.5, 1.5, -3.5, -4.5);
}

int BufferGrid::topOf(std::size_t row) const {
    return m_metrics.rulerHeight + static_cast<int>(row) * m_metrics.rowHeight - verticalScrollBar()->value();
}

std::optional<QPen> BufferGrid::ringOf(const BufferRow& row, std::size_t index) const {
    const Theme& theme = themeOf(this);
    const std::optional<BufferCell> cell = row.cellAt(index);
    const Relation relation = m_inquiry && cell ? m_inquiry->relationOf(*cell) : Relation::None;
    if (relation == Relation::Itself || index == m_marked) {
        return QPen(theme.text, relation == Relation::Itself ? 3 : 2);
    }
    if (relation == Relation::None) {
        return std::nullopt;
    }
    return QPen(relation == Relation::Ahead ? theme.written : theme.read, 2);
}

void BufferGrid::paintRuler(QPainter& painter) const {
    const Theme& theme = themeOf(this);
    for (std::size_t index = firstIndex(); index < std::min(endIndex(), longestRow()); ++index) {
        painter.setFont(theme.font(gridSmallText, index == m_marked ? QFont::Bold : QFont::Normal));
        painter.setPen(index == m_marked ? theme.text : theme.mutedText);
        painter.drawText(QRect(leftOf(index), 2, m_metrics.cellWidth - 3, m_metrics.rulerHeight - 2), Qt::AlignCenter,
                         QString::number(index));
    }
}

void BufferGrid::paintLabel(QPainter& painter, std::size_t row, const QRect& area) const {
    const Theme& theme = themeOf(this);
    const int spare = std::max(0, area.height() - theme.scaled(28)) / 2;
    const QRect words = area.adjusted(0, spare, -histogramWidth - 7, -spare);
    const auto write = [&](const QString& text, const QFont& font, const QColor& colour, int alignment) {
        painter.setFont(font);
        painter.setPen(colour);
        painter.drawText(words, alignment, painter.fontMetrics().elidedText(text, Qt::ElideMiddle, words.width() + 1));
    };
    write(toQt(m_rows[row].title()), theme.codeFont(12), theme.text, Qt::AlignTop);
    write(detailsOf(m_rows[row], m_summaries[row]), theme.font(gridSmallText), theme.mutedText, Qt::AlignBottom);
    if (const std::optional<Summary>& summary = m_summaries[row]; summary && summary->range &&
                                                                  m_rows[row].state.values.size() > 4 &&
                                                                  summary->range->first != summary->range->second) {
        paintHistogram(painter, *summary,
                       QRect(area.right() - histogramWidth, area.top() + 8, histogramWidth, area.height() - 15),
                       theme.outline);
    }
}

void BufferGrid::paintCell(QPainter& painter, std::size_t row, std::size_t index, const QRectF& area) const {
    const Theme& theme = themeOf(this);
    const BufferRow& shown = m_rows[row];
    const bool written = shown.state.isWritten(index);
    QPen pen(theme.border);
    QColor fill = theme.card;
    if (shown.differsAt(index)) {
        fill = shown.isWrong ? theme.problemFill : theme.writtenFill;
        pen.setColor(blend(fill, shown.isWrong ? theme.problem : theme.written, 0.55));
    } else if (!written) {
        pen = QPen(theme.outline, 1, Qt::DashLine);
    } else if (m_summaries[row]) {
        fill = theme.heat(m_summaries[row]->shareOf(shown.state.values[index].toDouble()));
    }
    painter.setPen(ringOf(shown, index).value_or(pen));
    painter.setBrush(fill);
    painter.drawRoundedRect(area, 4, 4);
    painter.setFont(theme.font(cellTextSize));
    painter.setPen(written ? theme.text : theme.mutedText);
    painter.drawText(area, Qt::AlignCenter, textOf(shown, index));
}

std::optional<std::size_t> BufferGrid::rowAt(const QPoint& place) const {
    const std::size_t row = (place.y() - m_metrics.rulerHeight + verticalScrollBar()->value()) / m_metrics.rowHeight;
    return place.y() >= m_metrics.rulerHeight && row < m_rows.size() ? std::optional(row) : std::nullopt;
}

std::optional<std::size_t> BufferGrid::indexAt(const QPoint& place) const {
    const std::size_t index = firstIndex() + (place.x() - m_metrics.labelWidth) / m_metrics.cellWidth;
    return place.x() >= m_metrics.labelWidth && index < endIndex() ? std::optional(index) : std::nullopt;
}

void BufferGrid::mousePressEvent(QMouseEvent* event) {
    const std::optional<std::size_t> row = rowAt(event->pos());
    const std::optional<std::size_t> index = indexAt(event->pos());
    if (event->button() != Qt::LeftButton || !row || !index) {
        return;
    }
    if (const std::optional<BufferCell> cell = m_rows[*row].cellAt(*index)) {
        emit cellPicked(*cell);
    }
}

/// Each press of Enter picks the next cell down the marked column.
void BufferGrid::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
        QAbstractScrollArea::keyPressEvent(event);
        return;
    }
    std::vector<BufferCell> cells;
    for (const BufferRow& row : m_rows) {
        if (const std::optional<BufferCell> cell = row.cellAt(m_marked.value_or(firstIndex()))) {
            cells.push_back(*cell);
        }
    }
    const auto* picked = m_inquiry ? std::get_if<BufferCell>(&m_inquiry->subject()) : nullptr;
    const auto last = picked != nullptr ? std::ranges::find(cells, *picked) : cells.end();
    if (!cells.empty()) {
        emit cellPicked(cells.end() - last > 1 ? last[1] : cells.front());
    }
}

QString BufferGrid::toolTipAt(const QPoint& place) const {
    const std::optional<std::size_t> row = rowAt(place);
    if (!row) {
        return {};
    }
    const BufferRow& shown = m_rows[*row];
    if (place.x() < m_metrics.labelWidth) {
        return toQt(shown.title()) + '\n' + detailsOf(shown, m_summaries[*row]);
    }
    const std::size_t index = indexAt(place).value_or(shown.state.values.size());
    if (index >= shown.state.values.size()) {
        return {};
    }
    const QString cell = toQt(shown.name) + "[" + QString::number(index) + "]";
    return shown.state.isWritten(index) ? cell + " = " + textOf(shown, index) : cell + " was never written";
}

bool BufferGrid::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QAbstractScrollArea::viewportEvent(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), plainToolTip(toolTipAt(help->pos())), this);
    return true;
}

void BufferGrid::contextMenuEvent(QContextMenuEvent* event) {
    if (const std::optional<std::size_t> row = rowAt(event->pos())) {
        emit menuRequested(*row, event->globalPos());
    }
}

} // namespace lanescope
