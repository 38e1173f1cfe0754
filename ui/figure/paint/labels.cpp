#include "ui/figure/paint/pass_canvas.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

QString spaceName(Space space) {
    static const std::array<QString, 4> names{"global", "constant", "local", "private"};
    return names.at(static_cast<std::size_t>(space));
}

/// The largest of a few sizes at which a label fits.
QFont titleFont(const Theme& theme, const QString& title, double width) {
    for (const double size : {14.0, 13.0, 12.0}) {
        QFont font = theme.codeFont(size, QFont::Bold);
        if (textWidth(font, title) <= width) {
            return font;
        }
    }
    return theme.codeFont(11, QFont::Bold);
}

/// A loop's counter says nothing about a row that stands for the whole loop.
QString narratedTitle(const PassCanvas& canvas, const Row& row) {
    if (row.source || canvas.figure.actions.empty()) {
        return {};
    }
    const Narration& narration = canvas.scene.narration({canvas.figure.pass, row.step});
    return narration.rowFromCaption || row.repeats ? QString::fromStdString(narration.row) : QString();
}

void paintRowLabel(const PassCanvas& canvas, RowIndex index) {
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
    const QString kind = row.received ? "as received" : spaceName(memory.space);
    const QString detail = title == alias ? kind : alias + " · " + kind;

    const bool isCurrent =
        canvas.current && std::ranges::any_of(figure.actions[*canvas.current].writes,
                                              [&](CellIndex cell) { return figure.cells[cell].row == index; });
    const bool reached = !canvas.future && figure.isReached(index, canvas.toCome);
    const QColor colour = isCurrent ? canvas.theme.written : reached ? canvas.theme.text : canvas.theme.faint;
    const double width = canvas.picture.plot.left() - canvas.picture.area.left() - 2;
    const bool continues = index.value > 0 && figure.rows[RowIndex(index.value - 1)].memory == row.memory &&
                           !row.received && !figure.rows[RowIndex(index.value - 1)].received;
    const QRectF line(canvas.picture.area.left(), canvas.layout.rectOf(index, 0).center().y() - (continues ? 8 : 15),
                      width, 16);
    const QFont detailFont = canvas.theme.font(12);
    canvas.text(line, title, titleFont(canvas.theme, title, width), colour, Qt::AlignLeft);
    if (continues) {
        return;
    }
    canvas.text(line.translated(0, 15), textWidth(detailFont, detail) <= width ? detail : alias, detailFont,
                reached ? canvas.theme.mutedText : canvas.theme.faint, Qt::AlignLeft);
}

/// Beside the frames, where no edge can run over it.
void paintBarrierNames(const PassCanvas& canvas) {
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
        canvas.text(line, "barrier", canvas.theme.font(11),
                    barrier.step == canvas.current ? canvas.theme.written : canvas.theme.mutedText, Qt::AlignRight);
    }
}

} // namespace

void paintRowLabels(const PassCanvas& canvas) {
    for (RowIndex row; row < canvas.figure.rows.endKey(); ++row) {
        if (canvas.inSight(row)) {
            paintRowLabel(canvas, row);
        }
    }
    paintBarrierNames(canvas);
}

void paintBoundary(const Brush& brush, const QRectF& area, double top, const QString& title, bool passed) {
    const Theme& theme = brush.theme;
    const double y = top + boundaryHeight / 2;
    const QFont font = theme.font(13, QFont::DemiBold);
    const QFont noteFont = theme.font(11);
    const QString note = "kernel boundary";
    const QRectF line(area.left(), y - 8, area.width(), 16);
    brush.text(line.adjusted(0, 0, -150, 0), title, font, passed ? theme.text : theme.faint, Qt::AlignLeft);
    brush.text(line, note, noteFont, passed ? theme.mutedText : theme.faint, Qt::AlignRight);
    const double left = area.left() + std::min(textWidth(font, title), area.width() - 150) + 10;
    const double right = area.right() - textWidth(noteFont, note) - 8;
    for (const double offset : {-2.0, 2.0}) {
        brush.line({left, y + offset}, {right, y + offset},
                   passed ? QPen(theme.barrier, 1.5) : dashedPen(theme.outline, 1));
    }
}

} // namespace lanescope::diagram
