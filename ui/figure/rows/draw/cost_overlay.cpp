#include "ui/figure/rows/draw/pass_canvas.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

constexpr double deepestTint = 0.26;
constexpr double costTagHeight = 14;

bool dividesMemory(const CostView& view) {
    return view.overlay == CostView::Overlay::Banks || view.overlay == CostView::Overlay::Sectors;
}

/// One grey ramp, which starts again with bank 0. Sectors only need telling from their neighbours.
Colour tintOf(const PassCanvas& canvas, const Value& value, const CostView& view) {
    const std::optional<std::uint64_t> region = regionOf(canvas.flow, value, view);
    if (!region) {
        return {};
    }
    const Storage& memory = canvas.flow.memories[value.memory];
    const std::uint64_t words = static_cast<std::uint64_t>(memory.length) * memory.element.bytes / Hardware::bankBytes;
    const std::uint64_t banks = std::max<std::uint64_t>(std::min<std::uint64_t>(words, view.hardware.bankCount), 2);
    const double amount = view.overlay == CostView::Overlay::Banks
                              ? static_cast<double>(*region) / static_cast<double>(banks - 1)
                              : 0.6 * static_cast<double>(*region % 2);
    Colour tint = Role::Barrier;
    tint.alpha = static_cast<float>(deepestTint * std::min(amount, 1.0));
    return amount > 0 ? tint : Colour();
}

void drawRowTints(const PassCanvas& canvas, RowIndex row, const CostView& view) {
    const auto [first, end] = canvas.columnsInSight(canvas.figure.bandOf(row).seamless);
    for (int column = first; column < end; ++column) {
        const std::optional<CellIndex> cell = canvas.figure.cellAt(row, column, afterAllSteps);
        const Colour tint = cell ? tintOf(canvas, canvas.figure.valueOf(*cell), view) : Colour();
        const QRectF rect = canvas.layout.rectOf(row, column);
        if (tint) {
            canvas.box(rect, canvas.layout.showsValues(row) ? std::min(5.0, rect.width() / 5) : 0, tint);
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

struct PlacedMark : CostMark {
    bool isWritten = false;
};

/// One mark for each row and column that the step touches. A costly one wins.
std::map<std::pair<RowIndex, int>, PlacedMark> placeMarks(const PassCanvas& canvas, StepIndex step) {
    const CostView& view = canvas.moment.cost;
    const CostMarks& marks = canvas.scene.costMarks({canvas.flow.pass, step}, view);
    std::map<std::pair<RowIndex, int>, PlacedMark> placed;
    const auto place = [&](Spot spot, const Access& access) {
        if (const auto mark = marks.accesses.find({access.event, access.value}); mark != marks.accesses.end()) {
            PlacedMark& there = placed[{spot.row, canvas.figure.cells[spot.cell].column}];
            there = there.isCostly ? there
                                   : PlacedMark{mark->second, canvas.figure.valueOf(spot.cell).event == access.event};
        }
    };
    bool writes = false;
    for (const CellIndex index : canvas.figure.actions[step].writes) {
        if (const Cell& cell = canvas.figure.cells[index]; !cell.parked) {
            place({index, cell.row}, {cell.value, canvas.figure.valueOf(index).event.value()});
            writes = true;
        }
    }
    // Warps and atomics are about who does the work, which the written cells tell.
    if (dividesMemory(view) || !writes) {
        for (const SpotReading& reading : canvas.figure.actions[step].readings) {
            place(reading.spot, reading);
        }
    }
    return placed;
}

} // namespace

void drawCostTints(const PassCanvas& canvas) {
    const CostView& view = canvas.moment.cost;
    if (canvas.future || !dividesMemory(view)) {
        return;
    }
    for (RowIndex row; row < canvas.figure.rows.endKey(); ++row) {
        if (canvas.inSight(row) && canvas.figure.isReached(row, canvas.toCome)) {
            drawRowTints(canvas, row, view);
        }
    }
}

void drawCostMarks(const PassCanvas& canvas) {
    const CostView& view = canvas.moment.cost;
    if (!canvas.current || view.overlay == CostView::Overlay::None) {
        return;
    }
    const auto marks = placeMarks(canvas, *canvas.current);
    if (marks.empty()) {
        return;
    }
    const Font font{11, Weight::DemiBold};
    const PlacedMark& widest =
        std::ranges::max_element(marks, {}, [](const auto& mark) { return mark.second.number; })->second;
    const auto fits = [&](bool isRoomy) {
        return canvas.widthOf(font, costTagText(widest, view.overlay, isRoomy)) + 9 <= canvas.layout.columns.pitch;
    };
    const bool isRoomy = fits(true);
    const bool hasTags = fits(false);
    for (const auto& [place, mark] : marks) {
        const auto [row, column] = place;
        const QRectF cell = canvas.layout.rectOf(row, column);
        if (!canvas.inSight(row) || !canvas.inSight(cell)) {
            continue;
        }
        // What is costly is filled, or taller, so that it does not rest on colour.
        if (hasTags) {
            const QString text = costTagText(mark, view.overlay, isRoomy);
            QRectF tag(0, 0, canvas.widthOf(font, text) + 7, costTagHeight);
            // Values are combined just under the cells they are read from, and indices stand outside the frames.
            const bool isAbove =
                !canvas.figure.rows[row].source && (!mark.isWritten || row >= canvas.figure.endFramedRow);
            tag.moveCenter({cell.center().x(), isAbove ? cell.top() - 4 : cell.bottom() + 4});
            canvas.box(tag, 4, mark.isCostly ? Role::Text : Role::Card,
                       {mark.isCostly ? Role::Card : Role::Outline, 1});
            canvas.text(tag, text, font, mark.isCostly ? Role::Card : Role::MutedText);
        } else {
            canvas.box(QRectF(cell.left(), cell.bottom() + 2, std::max(cell.width(), 1.0), mark.isCostly ? 8 : 3), 0,
                       mark.isCostly          ? Role::Text
                       : mark.number % 2 == 0 ? Role::MutedText
                                              : Role::Outline);
        }
    }
}

} // namespace lanescope::diagram
