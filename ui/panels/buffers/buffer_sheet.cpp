#include "ui/panels/buffers/buffer_sheet.h"

#include "ui/kit/controls/controls.h"
#include "ui/kit/theme/widget_theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace lanescope {
namespace {

constexpr double sheetTextSize = 12;
constexpr double sheetLabelSize = 11;
constexpr int gapAfterTitle = 8;
constexpr double sheetRulerHeight = 14;
constexpr std::size_t cellsMeasuredAcross = 24;

} // namespace

BufferSheet::BufferSheet(ShownBuffers* shown, std::size_t row, bool isPicture)
    : m_shown(shown), m_row(row), m_isPicture(isPicture) {
    setObjectName("bufferSheet");
    setAccessibleName(toQt(this->row().title()));
    setFrameShape(NoFrame);
    viewport()->setAutoFillBackground(false);
    for (QScrollBar* bar : {horizontalScrollBar(), verticalScrollBar()}) {
        connect(bar, &QScrollBar::valueChanged, this, &BufferSheet::measure, Qt::QueuedConnection);
    }
    connect(shown, &ShownBuffers::changed, this, &BufferSheet::measure);
    connect(shown, &ShownBuffers::marked, this, &BufferSheet::revealMark);
    followTheme(this, [this](const Theme&) { measure(); });
}

std::size_t BufferSheet::lineLength() const {
    return std::max<std::size_t>(row().shape.columns() * row().shape.channels, 1);
}

std::size_t BufferSheet::lineCount() const {
    return row().shape.rows() * row().shape.slices();
}

QString BufferSheet::lineLabel(std::size_t line) const {
    const ArrayShape& shape = row().shape;
    if (shape.extents.size() > 2) {
        return QString("%1, %2").arg(line / shape.rows()).arg(line % shape.rows());
    }
    return shape.isGrid() ? QString::number(line) : QString();
}

QString BufferSheet::columnLabel(std::size_t column) const {
    const std::size_t channels = row().shape.channels;
    return channels == 1 ? QString::number(column) : QString("%1, %2").arg(column / channels).arg(column % channels);
}

PictureLayout BufferSheet::pictureLayout() const {
    return {row().shape, QSizeF(viewport()->width() - 2, viewport()->height() - m_origin.y() - 3)};
}

bool BufferSheet::isLow() const {
    return height() < themeOf(this).scaled(220);
}

int BufferSheet::titleHeight() const {
    return themeOf(this).scaled(isLow() ? 18 : 34);
}

int BufferSheet::widthOfCells() const {
    constexpr double widest = 4096;
    const double cells = m_isPicture
                             ? PictureLayout(row().shape, {widest, height() - m_origin.y() - 3.0}).size().width()
                             : m_origin.x() + static_cast<double>(lineLength()) * m_cell.width();
    return static_cast<int>(std::min(cells, widest)) + verticalScrollBar()->sizeHint().width() + 2;
}

int BufferSheet::widthOfWords() const {
    const Theme& theme = themeOf(this);
    const int title = QFontMetrics(theme.codeFont(sheetTextSize)).horizontalAdvance(toQt(row().title()));
    const int details = QFontMetrics(theme.font(sheetLabelSize)).horizontalAdvance(m_shown->detailsOf(m_row));
    return (isLow() ? title + gapAfterTitle + details : std::max(title, details)) +
           verticalScrollBar()->sizeHint().width() + 2;
}

void BufferSheet::measure() {
    const Theme& theme = themeOf(this);
    viewport()->update();
    if (m_isPicture) {
        m_origin = {1, titleHeight() + 1};
        return;
    }
    // Cells are as wide as the values that could come into view need.
    const std::size_t firstColumn = horizontalScrollBar()->value();
    const std::size_t firstLine = verticalScrollBar()->value();
    const std::size_t endColumn = std::min(firstColumn + cellsMeasuredAcross, lineLength());
    qsizetype characters = 1;
    for (std::size_t line = firstLine; line < std::min(firstLine + height() / theme.scaled(16) + 1, lineCount());
         ++line) {
        const std::size_t end = std::min(line * lineLength() + endColumn, row().state.values.size());
        for (std::size_t index = line * lineLength() + firstColumn; index < end; ++index) {
            characters = std::max(characters, m_shown->textOf(row(), index).size());
        }
    }
    const QFontMetrics labels(theme.font(sheetLabelSize));
    const int digit = QFontMetrics(theme.font(sheetTextSize)).horizontalAdvance('0');
    m_origin = {labels.horizontalAdvance(lineLabel(lineCount() - 1)) + (row().shape.isGrid() ? 7 : 0),
                titleHeight() + theme.scaled(sheetRulerHeight)};
    const auto fillingHeight =
        (height() - m_origin.y()) / static_cast<int>(std::clamp<std::size_t>(lineCount(), 1, 1000));
    m_cell = {std::max({theme.scaled(22), digit * static_cast<int>(characters) + 8,
                        labels.horizontalAdvance(columnLabel(endColumn - 1)) + 7}),
              std::clamp(fillingHeight, theme.scaled(17), theme.scaled(26))};
    const auto fit = [](QScrollBar* bar, int room, int cell, std::size_t count) {
        bar->setPageStep(std::max(1, room / cell));
        bar->setRange(0, std::max(0, static_cast<int>(count) - bar->pageStep()));
    };
    fit(horizontalScrollBar(), viewport()->width() - m_origin.x(), m_cell.width(), lineLength());
    fit(verticalScrollBar(), viewport()->height() - m_origin.y(), m_cell.height(), lineCount());
}

void BufferSheet::resizeEvent(QResizeEvent* /*event*/) {
    measure();
    revealMark();
}

void BufferSheet::revealMark() {
    const auto reveal = [](QScrollBar* bar, std::size_t position) {
        if (const auto wanted = static_cast<int>(position);
            wanted < bar->value() || wanted >= bar->value() + bar->pageStep()) {
            bar->setValue(wanted - bar->pageStep() / 2);
        }
    };
    if (const auto index = m_shown->markIn(row())) {
        reveal(verticalScrollBar(), *index / lineLength());
        reveal(horizontalScrollBar(), *index % lineLength());
        // Wider values may have come into view.
        measure();
        reveal(horizontalScrollBar(), *index % lineLength());
    }
}

QRectF BufferSheet::areaOf(std::size_t index) const {
    if (m_isPicture) {
        return pictureLayout().areaOf(index / row().shape.channels).translated(m_origin);
    }
    const int across = static_cast<int>(index % lineLength()) - horizontalScrollBar()->value();
    const int down = static_cast<int>(index / lineLength()) - verticalScrollBar()->value();
    return QRectF(m_origin + QPoint(across * m_cell.width(), down * m_cell.height()), m_cell)
        .adjusted(0.5, 0.5, -1.5, -1.5);
}

std::optional<std::size_t> BufferSheet::indexAt(QPointF place) const {
    place -= m_origin;
    std::optional<std::size_t> index;
    if (const auto cell = m_isPicture ? pictureLayout().cellAt(place) : std::nullopt) {
        index = *cell * row().shape.channels;
    } else if (!m_isPicture && place.x() >= 0 && place.y() >= 0) {
        const int across = static_cast<int>(place.x()) / m_cell.width();
        const int down = static_cast<int>(place.y()) / m_cell.height();
        const std::size_t column = horizontalScrollBar()->value() + across;
        if (across < horizontalScrollBar()->pageStep() && down < verticalScrollBar()->pageStep() &&
            column < lineLength()) {
            index = (verticalScrollBar()->value() + down) * lineLength() + column;
        }
    }
    return index < row().state.values.size() ? index : std::nullopt;
}

void BufferSheet::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    paintTitle(painter);
    if (m_isPicture) {
        paintPicture(painter);
    } else {
        paintTable(painter);
    }
}

void BufferSheet::paintTitle(QPainter& painter) const {
    const Theme& theme = themeOf(this);
    QRect area(0, 2, viewport()->width(), theme.scaled(15));
    const auto write = [&](const QString& text, const QFont& font, const QColor& colour, Qt::TextElideMode elision) {
        painter.setFont(font);
        painter.setPen(colour);
        painter.drawText(area, Qt::AlignVCenter, painter.fontMetrics().elidedText(text, elision, area.width()));
        return painter.fontMetrics().horizontalAdvance(text);
    };
    const int title = write(toQt(row().title()), theme.codeFont(sheetTextSize), theme.text, Qt::ElideMiddle);
    area = isLow() ? area.adjusted(title + gapAfterTitle, 0, 0, 0) : area.translated(0, area.height());
    // A picture has no other place for a value.
    const auto mark = m_isPicture ? m_shown->markIn(row()) : std::nullopt;
    write(mark ? m_shown->describe(row(), *mark).mid(toQt(row().name).size()) : m_shown->detailsOf(m_row),
          theme.font(sheetLabelSize), theme.mutedText, mark ? Qt::ElideLeft : Qt::ElideRight);
}

void BufferSheet::paintTable(QPainter& painter) const {
    const Theme& theme = themeOf(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const std::size_t firstColumn = horizontalScrollBar()->value();
    const std::size_t firstLine = verticalScrollBar()->value();
    const std::size_t endColumn = std::min(firstColumn + horizontalScrollBar()->pageStep(), lineLength());
    const std::size_t endLine = std::min(firstLine + verticalScrollBar()->pageStep(), lineCount());
    painter.setFont(theme.font(sheetLabelSize));
    painter.setPen(theme.mutedText);
    for (std::size_t column = firstColumn; column < endColumn; ++column) {
        const QRectF cell = areaOf(firstLine * lineLength() + column);
        const int ruler = theme.scaled(sheetRulerHeight);
        painter.drawText(QRectF(cell.left(), cell.top() - ruler - 1, cell.width(), ruler), Qt::AlignCenter,
                         columnLabel(column));
    }
    for (std::size_t line = firstLine; line < endLine; ++line) {
        const QRectF cell = areaOf(line * lineLength() + firstColumn);
        painter.drawText(QRectF(0, cell.top(), m_origin.x() - 4, cell.height()), Qt::AlignRight | Qt::AlignVCenter,
                         lineLabel(line));
    }
    painter.setFont(theme.font(sheetTextSize));
    for (std::size_t line = firstLine; line < endLine; ++line) {
        const std::size_t end = std::min(line * lineLength() + endColumn, row().state.values.size());
        for (std::size_t index = line * lineLength() + firstColumn; index < end; ++index) {
            m_shown->paintCell(painter, theme, m_row, index, areaOf(index));
        }
    }
}

void BufferSheet::paintPicture(QPainter& painter) {
    const Theme& theme = themeOf(this);
    const PictureLayout layout = pictureLayout();
    const QRectF whole(m_origin, layout.size());
    painter.setClipRect(whole.adjusted(-2, -2, 2, 2));
    if (const auto levels = levelsOf(*m_shown, m_row)) {
        // Where cells are smaller than pixels, each pixel is the mean of four of them.
        const double density = devicePixelRatioF() * (layout.areaOf(0).width() < 1 ? 2 : 1);
        if (m_picture.size() != (layout.size() * density).toSize() || m_unwritten != theme.readFill) {
            m_unwritten = theme.readFill;
            m_picture = pictureOf(row(), layout, *levels, density, m_unwritten);
        }
        painter.setRenderHint(QPainter::SmoothPixmapTransform, density > devicePixelRatioF());
        painter.drawImage(whole, m_picture);
        const auto atLeast = [&](std::size_t index, double side) {
            const QRectF cell = layout.areaOf(index / row().shape.channels).translated(m_origin);
            const double growth = std::max(0.0, side - cell.width()) / 2;
            return cell.adjusted(-growth, -growth, growth, growth);
        };
        for (const std::size_t index : m_shown->summaryOf(m_row).value().wrongSpots) {
            painter.fillRect(atLeast(index, 3), theme.problem);
        }
        if (const auto mark = m_shown->markIn(row())) {
            painter.setPen(QPen(theme.written, 2));
            painter.drawRect(atLeast(*mark, 8));
        }
    }
    painter.setPen(theme.outline);
    painter.drawRect(whole.adjusted(-1, -1, 0, 0));
}

void BufferSheet::pick(std::size_t index) {
    const std::optional<BufferCell> cell = row().cellAt(index);
    m_shown->mark(index, row().shape);
    if (cell) {
        emit cellPicked(*cell);
    }
}

void BufferSheet::mousePressEvent(QMouseEvent* event) {
    if (const auto index = indexAt(event->position()); index && event->button() == Qt::LeftButton) {
        pick(*index);
    }
}

void BufferSheet::mouseDoubleClickEvent(QMouseEvent* event) {
    if (m_isPicture && indexAt(event->position())) {
        emit numbersRequested();
    }
}

void BufferSheet::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
        QAbstractScrollArea::keyPressEvent(event);
    } else if (const auto index = m_shown->markIn(row()) ? m_shown->markIn(row()) : indexAt(m_origin)) {
        pick(*index);
    }
}

void BufferSheet::contextMenuEvent(QContextMenuEvent* event) {
    emit menuRequested(m_row, event->globalPos());
}

bool BufferSheet::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QAbstractScrollArea::viewportEvent(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    QStringList lines{toQt(row().title()), m_shown->detailsOf(m_row)};
    if (const auto index = indexAt(help->pos())) {
        lines.clear();
        const std::size_t end = std::min(*index + (m_isPicture ? row().shape.channels : 1), row().state.values.size());
        for (std::size_t each = *index; each < end; ++each) {
            lines << m_shown->describe(row(), each);
        }
    }
    QToolTip::showText(help->globalPos(), plainToolTip(lines.join('\n')), this);
    return true;
}

} // namespace lanescope
