#include "ui/panels/buffers/buffer_grid.h"

#include "core/analysis/inquiry/inquiry.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/theme/widget_theme.h"

#include <QCoreApplication>
#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace lanescope {
namespace {

constexpr double cellTextSize = 14;
constexpr double gridSmallText = 11;
constexpr int gridMargin = 16;
constexpr int histogramWidth = 36;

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
    connect(&m_shown, &ShownBuffers::changed, this, &BufferGrid::measure);
    connect(&m_shown, &ShownBuffers::marked, this, [this] {
        horizontalScrollBar()->setValue(static_cast<int>(markedIndex().value_or(0)) -
                                        std::min(2, horizontalScrollBar()->pageStep() / 2));
    });
    followTheme(this, [this](const Theme&) { measure(); });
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
    for (std::size_t row = 0; row < rows().size(); ++row) {
        labelWidth = std::max({labelWidth, titles.horizontalAdvance(toQt(rows()[row].title())),
                               details.horizontalAdvance(m_shown.detailsOf(row))});
        for (std::size_t index = firstIndex(); index < std::min(reach, rows()[row].state.values.size()); ++index) {
            characters = std::max(characters, m_shown.textOf(rows()[row], index).size());
        }
    }
    const int digit = QFontMetrics(theme.font(cellTextSize)).horizontalAdvance('0');
    const int indexWidth =
        details.horizontalAdvance('0') * static_cast<int>(QString::number(m_shown.longestRow()).size());
    m_metrics = {.labelWidth = std::min(labelWidth, viewport()->width() * 2 / 5) + gridMargin + histogramWidth + 20,
                 .rulerHeight = theme.scaled(17),
                 .rowHeight =
                     std::clamp((viewport()->height() - theme.scaled(17)) / 3, theme.scaled(33), theme.scaled(42)),
                 .cellWidth = std::max({theme.scaled(34), digit * static_cast<int>(characters) + 14, indexWidth + 8})};
    const int room = viewport()->width() - m_metrics.labelWidth - 8;
    m_metrics.cellWidth = std::max(
        m_metrics.cellWidth, std::min(theme.scaled(50), room / std::max(1, static_cast<int>(m_shown.longestRow()))));

    const int columns = std::max(1, room / m_metrics.cellWidth);
    horizontalScrollBar()->setPageStep(columns);
    horizontalScrollBar()->setRange(0, std::max(0, static_cast<int>(m_shown.longestRow()) - columns));
    const int height = viewport()->height() - m_metrics.rulerHeight;
    verticalScrollBar()->setPageStep(height);
    verticalScrollBar()->setSingleStep(m_metrics.rowHeight / 3);
    verticalScrollBar()->setRange(0, std::max(0, static_cast<int>(rows().size()) * m_metrics.rowHeight - height));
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
    if (rows().empty()) {
        painter.setFont(themeOf(this).font(13));
        painter.setPen(themeOf(this).mutedText);
        painter.drawText(viewport()->rect(), Qt::AlignCenter, "No buffers to show.");
        return;
    }
    paintRuler(painter);
    painter.setClipRect(viewport()->rect().adjusted(0, m_metrics.rulerHeight, 0, 0));
    for (std::size_t row = verticalScrollBar()->value() / m_metrics.rowHeight; row < rows().size(); ++row) {
        const int top = topOf(row);
        if (top > viewport()->height()) {
            break;
        }
        paintLabel(painter, row,
                   QRect(gridMargin, top + 1, m_metrics.labelWidth - gridMargin - 12, m_metrics.rowHeight - 5));
        painter.setFont(themeOf(this).font(cellTextSize));
        for (std::size_t index = firstIndex(); index < std::min(endIndex(), rows()[row].state.values.size()); ++index) {
            m_shown.paintCell(painter, themeOf(this), row, index, areaOf(row, index));
        }
    }
}

QRectF BufferGrid::areaOf(std::size_t row, std::size_t index) const {
    return QRectF(leftOf(index), topOf(row), m_metrics.cellWidth, m_metrics.rowHeight).adjusted(0.5, 1.5, -3.5, -4.5);
}

int BufferGrid::topOf(std::size_t row) const {
    return m_metrics.rulerHeight + static_cast<int>(row) * m_metrics.rowHeight - verticalScrollBar()->value();
}

void BufferGrid::paintRuler(QPainter& painter) const {
    const Theme& theme = themeOf(this);
    for (std::size_t index = firstIndex(); index < std::min(endIndex(), m_shown.longestRow()); ++index) {
        painter.setFont(theme.font(gridSmallText, index == markedIndex() ? QFont::Bold : QFont::Normal));
        painter.setPen(index == markedIndex() ? theme.text : theme.mutedText);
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
    write(toQt(rows()[row].title()), theme.codeFont(12), theme.text, Qt::AlignTop);
    write(m_shown.detailsOf(row), theme.font(gridSmallText), theme.mutedText, Qt::AlignBottom);
    if (const std::optional<Summary>& summary = m_shown.summaryOf(row);
        summary && summary->range && rows()[row].state.values.size() > 4 &&
        summary->range->first != summary->range->second) {
        paintHistogram(painter, *summary,
                       QRect(area.right() - histogramWidth, area.top() + 8, histogramWidth, area.height() - 15),
                       theme.outline);
    }
}

std::optional<std::size_t> BufferGrid::rowAt(const QPoint& place) const {
    const std::size_t row = (place.y() - m_metrics.rulerHeight + verticalScrollBar()->value()) / m_metrics.rowHeight;
    return place.y() >= m_metrics.rulerHeight && row < rows().size() ? std::optional(row) : std::nullopt;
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
    if (const std::optional<BufferCell> cell = rows()[*row].cellAt(*index)) {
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
    for (const BufferRow& row : rows()) {
        if (const std::optional<BufferCell> cell = row.cellAt(markedIndex().value_or(firstIndex()))) {
            cells.push_back(*cell);
        }
    }
    const auto* picked =
        m_shown.inquiry() != nullptr ? std::get_if<BufferCell>(&m_shown.inquiry()->subject()) : nullptr;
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
    const BufferRow& shown = rows()[*row];
    if (place.x() < m_metrics.labelWidth) {
        return toQt(shown.title()) + '\n' + m_shown.detailsOf(*row);
    }
    const std::size_t index = indexAt(place).value_or(shown.state.values.size());
    if (index >= shown.state.values.size()) {
        return {};
    }
    return m_shown.describe(shown, index);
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
