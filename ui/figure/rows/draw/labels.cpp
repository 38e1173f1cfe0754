#include "ui/figure/rows/draw/pass_canvas.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

/// The largest of a few sizes at which a label fits.
Font titleFont(const PassCanvas& canvas, const QString& title, double width) {
    for (const int size : {14, 13, 12}) {
        const Font font{size, Weight::Bold, true};
        if (canvas.widthOf(font, title) <= width) {
            return font;
        }
    }
    return {11, Weight::Bold, true};
}

/// A loop's counter says nothing about a row that stands for the whole loop.
QString narratedTitle(const PassCanvas& canvas, const Row& row) {
    if (row.source || canvas.figure.actions.empty()) {
        return {};
    }
    const Narration& narration = canvas.scene.narration({canvas.flow.pass, row.step});
    return narration.rowFromCaption || row.repeats ? QString::fromStdString(narration.row) : QString();
}

void drawRowLabel(const PassCanvas& canvas, RowIndex index) {
    const Figure& figure = canvas.figure;
    const Row& row = figure.rows[index];
    const Storage& memory = figure.memoryOf(index);
    const QString name = QString::fromStdString(memory.name);
    const QString own = narratedTitle(canvas, row);
    const QString title = own.isEmpty() ? name : own;
    // The kernel's name for a buffer may not be the one that other passes and panels use.
    const QString alias = title == name && memory.buffer
                              ? QString::fromStdString(canvas.recording.plan.buffers[*memory.buffer].name)
                              : name;
    const QString kind = row.received ? "as received" : spaceName(memory.space, *canvas.recording.program);
    const QString detail = title == alias ? kind : alias + " · " + kind;

    const bool isCurrent =
        canvas.current && ((!row.source && canvas.isOnShow(row.step)) ||
                           std::ranges::any_of(figure.actions[*canvas.current].writes,
                                               [&](CellIndex cell) { return figure.cells[cell].row == index; }));
    const bool reached = !canvas.future && figure.isReached(index, canvas.toCome);
    const Colour colour = isCurrent ? Role::Written : reached ? Role::Text : Role::Faint;
    const double width = canvas.picture.plot.left() - canvas.picture.area.left() - 2;
    const bool continues = index.value > 0 && figure.rows[RowIndex(index.value - 1)].memory == row.memory &&
                           !row.received && !figure.rows[RowIndex(index.value - 1)].received;
    const QRectF line(canvas.picture.area.left(), canvas.layout.rectOf(index, 0).center().y() - (continues ? 8 : 15),
                      width, 16);
    const Font detailFont{12};
    canvas.text(line, title, titleFont(canvas, title, width), colour, Qt::AlignLeft);
    if (continues) {
        return;
    }
    canvas.text(line.translated(0, 15), canvas.widthOf(detailFont, detail) <= width ? detail : alias, detailFont,
                reached ? Role::MutedText : Role::Faint, Qt::AlignLeft);
}

/// Beside the frames, where no edge can run over it.
void drawBarrierNames(const PassCanvas& canvas) {
    // Between tight rows there is room only for their own labels.
    if (canvas.layout.columns.legible && canvas.layout.rows.cellHeight < 23) {
        return;
    }
    double previous = canvas.picture.area.top() - 20;
    for (const Barrier& barrier : canvas.figure.barriers) {
        const std::optional<double> height = canvas.layout.rows.heightOf(canvas.figure, barrier);
        const double y = canvas.layout.top + height.value_or(0);
        if (!height || barrier.step >= canvas.toCome || barrier.late || y < previous + 14 || !canvas.inSight(y, y)) {
            continue;
        }
        previous = y;
        const double right = std::max(canvas.picture.plot.left(), canvas.layout.columns.left);
        const QRectF line(canvas.picture.area.left(), y - (canvas.layout.columns.legible ? 3 : 0),
                          right - canvas.picture.area.left(), 14);
        canvas.text(line, "barrier", Font{11}, barrier.step == canvas.current ? Role::Written : Role::MutedText,
                    Qt::AlignRight);
    }
}

} // namespace

void drawRowLabels(const PassCanvas& canvas) {
    for (RowIndex row; row < canvas.figure.rows.endKey(); ++row) {
        if (canvas.inSight(row)) {
            drawRowLabel(canvas, row);
        }
    }
    drawBarrierNames(canvas);
}

void drawBoundary(const Brush& brush, const QRectF& area, double top, const QString& title, bool passed) {
    const double y = top + boundaryHeight / 2;
    const Font font{13, Weight::DemiBold};
    const Font noteFont{11};
    const QString note = "kernel boundary";
    const QRectF line(area.left(), y - 8, area.width(), 16);
    brush.text(line.adjusted(0, 0, -150, 0), title, font, passed ? Role::Text : Role::Faint, Qt::AlignLeft);
    brush.text(line, note, noteFont, passed ? Role::MutedText : Role::Faint, Qt::AlignRight);
    const double left = area.left() + std::min(brush.widthOf(font, title), area.width() - 150) + 10;
    const double right = area.right() - brush.widthOf(noteFont, note) - 8;
    for (const double offset : {-2.0, 2.0}) {
        brush.line({left, y + offset}, {right, y + offset},
                   passed ? Stroke{Role::Barrier, 1.5, Stroke::Cap::Square} : dashed(Role::Outline, 1));
    }
}

} // namespace lanescope::diagram
