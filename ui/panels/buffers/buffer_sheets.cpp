#include "ui/panels/buffers/buffer_sheets.h"

#include "core/data/image_writer.h"
#include "ui/kit/theme/widget_theme.h"

#include <QScrollBar>

namespace lanescope {
namespace {

constexpr int sheetGap = 16;

bool looksBestAsPicture(const ArrayShape& shape) {
    constexpr std::size_t longestTableSide = 32;
    return shape.channels > 1 ? isPixel(shape.channels) : std::max(shape.rows(), shape.columns()) > longestTableSide;
}

bool isBlank(const BufferState& state) {
    const auto isZero = [](std::byte bits) { return bits == std::byte{0}; };
    return (state.writtenBits && std::ranges::all_of(state.writtenBits->bytes(), isZero)) ||
           std::ranges::all_of(state.values.bytes(), isZero);
}

/// Lists read better each in one line, so one table among many of them does not decide.
bool suitsSheets(const std::vector<BufferRow>& rows) {
    constexpr std::ptrdiff_t mostRowsForEachGrid = 5;
    return std::ssize(rows) <=
           mostRowsForEachGrid * std::ranges::count_if(rows, &ArrayShape::isGrid, &BufferRow::shape);
}

/// The widest that any may be for all to fit the room.
int fairShareOf(std::vector<int> widths, int room) {
    std::ranges::sort(widths);
    auto left = static_cast<int>(widths.size());
    for (const int width : widths) {
        if (width * left > room) {
            return room / left;
        }
        room -= width;
        --left;
    }
    return std::numeric_limits<int>::max();
}

} // namespace

BufferSheets::BufferSheets(ShownBuffers* shown) : m_shown(shown) {
    setObjectName("bufferSheets");
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setWidget(new QWidget);
    viewport()->setAutoFillBackground(false);
    widget()->setAutoFillBackground(false);
    connect(shown, &ShownBuffers::rowsReplaced, this, &BufferSheets::rebuild);
    connect(shown, &ShownBuffers::changed, this, &BufferSheets::arrange, Qt::QueuedConnection);
    followTheme(this, [this](const Theme&) { arrange(); });
}

void BufferSheets::setView(BufferView view) {
    m_view = view;
    rebuild();
}

void BufferSheets::rebuild() {
    qDeleteAll(std::exchange(m_sheets, {}));
    const auto& rows = m_shown->rows();
    if (m_view == BufferView::Strips || std::ranges::none_of(rows, &ArrayShape::isGrid, &BufferRow::shape) ||
        (m_view == BufferView::Automatic && !suitsSheets(rows))) {
        return;
    }
    for (std::size_t row = 0; row < rows.size(); ++row) {
        // A blank sheet before the first writes would only take their room.
        if (row + 1 < rows.size() && rows[row + 1].name == rows[row].name && isBlank(rows[row].state)) {
            continue;
        }
        const ArrayShape& shape = rows[row].shape;
        const bool isPicture =
            m_view == BufferView::Automatic ? looksBestAsPicture(shape) : m_view == BufferView::Pictures;
        auto* sheet = m_sheets.emplace_back(new BufferSheet(m_shown, row, shape.isGrid() && isPicture));
        sheet->setParent(widget());
        connect(sheet, &BufferSheet::menuRequested, this, &BufferSheets::menuRequested);
        // Queued, since either may replace the sheet.
        connect(sheet, &BufferSheet::cellPicked, this, &BufferSheets::cellPicked, Qt::QueuedConnection);
        connect(sheet, &BufferSheet::numbersRequested, this, &BufferSheets::numbersRequested, Qt::QueuedConnection);
        for (QScrollBar* bar : {sheet->horizontalScrollBar(), sheet->verticalScrollBar()}) {
            connect(bar, &QScrollBar::actionTriggered, this, [this, sheet] { scrollWith(sheet); });
        }
    }
    arrange();
    for (BufferSheet* sheet : m_sheets) {
        sheet->show();
    }
}

void BufferSheets::scrollWith(const BufferSheet* leader) {
    for (BufferSheet* sheet : m_sheets) {
        if (sheet != leader && sheet->row().shape == leader->row().shape) {
            sheet->horizontalScrollBar()->setValue(leader->horizontalScrollBar()->sliderPosition());
            sheet->verticalScrollBar()->setValue(leader->verticalScrollBar()->sliderPosition());
        }
    }
}

void BufferSheets::arrange() {
    const int height = viewport()->height();
    const int least = themeOf(this).scaled(150);
    std::vector<int> widths;
    for (BufferSheet* sheet : m_sheets) {
        sheet->resize(sheet->width(), height);
        sheet->measure();
        widths.push_back(std::max(sheet->widthOfCells(), std::min(sheet->widthOfWords(), least)));
    }
    // The cells come first, and the words have what is left.
    int room = viewport()->width() - sheetGap * static_cast<int>(widths.size());
    const int share = std::max(fairShareOf(widths, room), least);
    std::vector<int> extras(widths.size());
    for (std::size_t index = 0; index < widths.size(); ++index) {
        widths[index] = std::min(widths[index], share);
        extras[index] = std::max(m_sheets[index]->widthOfWords() - widths[index], 0);
        room -= widths[index];
    }
    const int extraShare = fairShareOf(extras, std::max(room, 0));
    int left = 0;
    for (std::size_t index = 0; index < widths.size(); ++index) {
        m_sheets[index]->setGeometry(left + sheetGap, 0, widths[index] + std::min(extras[index], extraShare), height);
        left += sheetGap + m_sheets[index]->width();
    }
    widget()->resize(left, height);
}

void BufferSheets::focusMark() {
    for (BufferSheet* sheet : m_sheets) {
        if (m_shown->markIn(sheet->row())) {
            sheet->setFocus();
            ensureWidgetVisible(sheet);
        }
    }
}

void BufferSheets::resizeEvent(QResizeEvent* event) {
    QScrollArea::resizeEvent(event);
    arrange();
}

} // namespace lanescope
