#include "ui/figure/paint/cost_overlay.h"

#include "ui/figure/layout/cost_marks.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

constexpr double deepestTint = 0.26;
constexpr double costTagHeight = 14;

/// One grey ramp, which starts again with bank 0. Sectors only need telling from their neighbours.
QColor tintOf(const PassCanvas& canvas, const Cell& cell, const CostView& view) {
    const std::optional<std::uint64_t> region = regionOf(canvas.figure, cell, view);
    if (!region) {
        return Qt::transparent;
    }
    const Storage& memory = canvas.figure.memories[cell.memory];
    const std::uint64_t words = static_cast<std::uint64_t>(memory.length) * memory.element.bytes / Hardware::bankBytes;
    const std::uint64_t banks = std::max<std::uint64_t>(std::min<std::uint64_t>(words, view.hardware.bankCount), 2);
    const double amount = view.overlay == CostView::Overlay::Banks
                              ? static_cast<double>(*region) / static_cast<double>(banks - 1)
                              : 0.6 * static_cast<double>(*region % 2);
    QColor tint = canvas.theme.barrier;
    tint.setAlphaF(static_cast<float>(deepestTint * std::min(amount, 1.0)));
    return tint;
}

void paintRowTints(const PassCanvas& canvas, RowIndex row, const CostView& view) {
    const auto [first, end] = canvas.columnsInSight(canvas.figure.memoryOf(row).seamless);
    for (int column = first; column < end; ++column) {
        const std::optional<CellIndex> cell = canvas.figure.cellAt(row, column, afterAllSteps);
        const QColor tint = cell ? tintOf(canvas, canvas.figure.cells[*cell], view) : Qt::transparent;
        const QRectF rect = canvas.layout.rectOf(row, column);
        if (tint.alpha() != 0) {
            canvas.box(rect, canvas.layout.showsValues(row) ? std::min(5.0, rect.width() / 5) : 0, tint, Qt::NoPen);
        }
    }
}

QString costTagText(const CostMark& mark, CostView::Overlay overlay, bool isRoomy) {
    const QString word = overlay == CostView::Overlay::Warps     ? "warp "
                         : overlay == CostView::Overlay::Banks   ? "bank "
                         : overlay == CostView::Overlay::Sectors ? "sector "
                                                                 : "×";
    return (isRoomy ? word : word.left(1)) + QString::number(mark.number);
}

} // namespace

void paintCostTints(const PassCanvas& canvas, const CostView& view) {
    if (canvas.future || (view.overlay != CostView::Overlay::Banks && view.overlay != CostView::Overlay::Sectors)) {
        return;
    }
    for (RowIndex row; row < canvas.figure.rows.endKey(); ++row) {
        if (canvas.inSight(row) && canvas.figure.isReached(row, canvas.toCome)) {
            paintRowTints(canvas, row, view);
        }
    }
}

void paintCostMarks(const PassCanvas& canvas, const CostView& view) {
    if (!canvas.current || view.overlay == CostView::Overlay::None) {
        return;
    }
    const Theme& theme = canvas.theme;
    const std::vector<CostMark>& marks = canvas.scene.costMarks({canvas.figure.pass, canvas.current}, view).cells;
    if (marks.empty()) {
        return;
    }
    const QFont font = theme.font(11, QFont::DemiBold);
    const CostMark widest = std::ranges::max(marks, {}, &CostMark::number);
    const auto fits = [&](bool isRoomy) {
        return textWidth(font, costTagText(widest, view.overlay, isRoomy)) + 9 <= canvas.layout.columns.pitch;
    };
    const bool isRoomy = fits(true);
    const bool hasTags = fits(false);
    for (const CostMark& mark : marks) {
        const QRectF cell = canvas.layout.rectOf(mark.row, mark.column);
        if (!canvas.inSight(mark.row) || !canvas.inSight(cell)) {
            continue;
        }
        // What is costly is filled, or taller, so that it does not rest on colour.
        if (hasTags) {
            const QString text = costTagText(mark, view.overlay, isRoomy);
            QRectF tag(0, 0, textWidth(font, text) + 7, costTagHeight);
            // Values are combined just under the cells they are read from, and indices stand outside the frames.
            const bool isAbove =
                !canvas.figure.rows[mark.row].source && (!mark.isWritten || mark.row >= canvas.figure.endFramedRow);
            tag.moveCenter({cell.center().x(), isAbove ? cell.top() - 4 : cell.bottom() + 4});
            canvas.box(tag, 4, mark.isCostly ? theme.text : theme.card,
                       QPen(mark.isCostly ? theme.card : theme.outline, 1));
            canvas.text(tag, text, font, mark.isCostly ? theme.card : theme.mutedText);
        } else {
            canvas.painter.fillRect(
                QRectF(cell.left(), cell.bottom() + 2, std::max(cell.width(), 1.0), mark.isCostly ? 8 : 3),
                mark.isCostly          ? theme.text
                : mark.number % 2 == 0 ? theme.mutedText
                                       : theme.outline);
        }
    }
}

} // namespace lanescope::diagram
