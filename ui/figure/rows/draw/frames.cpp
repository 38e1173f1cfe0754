#include "ui/figure/marks/lanes.h"
#include "ui/figure/rows/draw/pass_canvas.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

/// Larger groups get no dot for each work-item beside their name.
constexpr std::size_t mostItemDots = 16;
/// With room for their numbers, and without.
constexpr std::array itemDotPitches{laneDiameter + 1, 9.0};

/// Solid over the work-items that came, and broken over those that did not.
void drawPartlyReached(const PassCanvas& canvas, int frame, double y, const std::vector<bool>& active) {
    const std::size_t size = canvas.flow.groupSize;
    const double half = (canvas.laneCentre(frame, 1) - canvas.laneCentre(frame, 0)) / 2;
    for (std::size_t first = 0, end = 0; first < size; first = end) {
        const bool came = active[frame * size + first];
        while (end < size && active[frame * size + end] == came) {
            ++end;
        }
        canvas.line({canvas.laneCentre(frame, first) - half, y}, {canvas.laneCentre(frame, end - 1) + half, y},
                    came ? Stroke{Role::Problem, 4} : dashed(Role::Problem, 1.5));
    }
}

bool isForSubGroups(const PassCanvas& canvas, const Step& step) {
    return canvas.trace.subGroupWidth > 0 &&
           std::ranges::any_of(canvas.trace.eventsOf(step).last(1), [&](const Event& event) {
               return canvas.recording.program->sites[event.site].scope == Scope::SubGroup;
           });
}

void drawBarrier(const PassCanvas& canvas, const Barrier& barrier, double y) {
    const Step& step = canvas.trace.steps[barrier.step];
    const bool passed = barrier.step < canvas.toCome;
    const Colour colour = barrier.step == canvas.current ? Role::Written : Role::Barrier;
    const Stroke stroke = passed ? Stroke{colour, barrier.step == canvas.current ? 3.5 : 2}
                                 : dashed(Colour(Role::Border, Role::Outline, 0.3), 2);
    const std::vector<bool> active = itemsAtWork(canvas.flow, canvas.trace, barrier.step);
    const std::size_t size = canvas.flow.groupSize;
    const std::size_t reach = isForSubGroups(canvas, step) ? canvas.trace.subGroupWidth : size;

    const auto [firstFrame, endFrame] = canvas.framesInSight();
    for (int frame = firstFrame; frame < endFrame; ++frame) {
        const auto items = active.begin() + static_cast<std::ptrdiff_t>(frame * size);
        const auto came = static_cast<std::size_t>(std::count(items, items + static_cast<std::ptrdiff_t>(size), true));
        if (came > 0 && came < size && passed && step.divergent) {
            drawPartlyReached(canvas, frame, y, active);
            continue;
        }
        const double half = (canvas.laneCentre(frame, 1) - canvas.laneCentre(frame, 0)) / 2 + (reach == size ? 2 : -2);
        for (std::size_t first = 0; first < size; first += reach) {
            const std::size_t last = std::min(first + reach, size) - 1;
            if (active[frame * size + first] || (came > 0 && reach == size)) {
                canvas.line({std::max(canvas.laneCentre(frame, first) - half, canvas.picture.plot.left()), y},
                            {std::min(canvas.laneCentre(frame, last) + half, canvas.picture.plot.right()), y}, stroke);
            }
        }
    }
}

void drawItemDots(const PassCanvas& canvas, QPointF first, double pitch, int frame) {
    const std::vector<bool>& working = canvas.costs.working;
    for (std::size_t item = 0; item < canvas.flow.groupSize; ++item) {
        const bool works = !working.empty() && working[frame * canvas.flow.groupSize + item];
        drawLane(canvas, first + QPointF(static_cast<double>(item) * pitch, 0), pitch - 2,
                 {item, canvas.flow.groupSize}, works ? LaneLook::Working : LaneLook::Idle);
    }
}

/// A height near `lowest` at which a name covers no cell and no index, if the rows leave room for one.
double heightBetweenRows(const PassCanvas& canvas, double lowest) {
    constexpr double clearance = 10;
    double y = lowest;
    for (std::size_t index = canvas.figure.rows.size(); index-- > 0;) {
        const RowIndex row(index);
        const QRectF cells = canvas.layout.rectOf(row, 0);
        const double above = cells.top() - clearance - (canvas.figure.rows[row].source ? 14 : 0);
        const double below = cells.bottom() + clearance;
        if (cells.height() > 0 && y > above && y < below) {
            y = y == lowest && below < lowest + clearance ? below : above;
        }
    }
    return y > lowest - highestRowPitch ? y : lowest;
}

/// The name of a frame that is taller than the view stays in sight.
double heightOfName(const PassCanvas& canvas, const QRectF& frame) {
    const std::optional<double> line = canvas.layout.rows.nameLine;
    const double home = line ? canvas.layout.top + *line : frame.bottom();
    const double lowest = canvas.picture.plot.bottom() - 18;
    const bool hasRoom = canvas.layout.rows.cellHeight >= 24 || !canvas.layout.columns.legible;
    const bool sticks = hasRoom && &canvas.figure == canvas.picture.current.figure && frame.bottom() > lowest + 12 &&
                        frame.top() < lowest && (!line || home < canvas.picture.plot.top());
    return sticks ? heightBetweenRows(canvas, lowest) : home;
}

struct FrameLabel {
    QRectF rect;
    QString name;
    Font font;
    /// Zero if there are no dots.
    double dotPitch = 0;
};

/// Nothing if too little of the frame is in sight.
std::optional<FrameLabel> labelOfFrame(const PassCanvas& canvas, int frame) {
    const QRectF rect = canvas.layout.frameRect(frame);
    const QRectF seen = rect.intersected(canvas.picture.plot);
    const NdRange& range = canvas.recording.plan.passes[canvas.flow.pass].range;
    const Font font{12};
    const QString id = canvas.flow.groups.empty()
                           ? QString()
                           : idText(canvas.flow.groups[frame].value, range.groupCounts(), range.dimensions);
    QString name = id.isEmpty()
                       ? canvas.recording.plan.passes[canvas.flow.pass].kernel.c_str() + QString(", not traced")
                       : "work-group " + id;
    if (canvas.widthOf(font, name) + 20 > seen.width()) {
        name = id;
    }
    const double nameWidth = canvas.widthOf(font, name);
    if (name.isEmpty() || nameWidth + 10 > seen.width()) {
        return std::nullopt;
    }
    // The strip of warps has the work-items of its own pass.
    const bool hasDots = !id.isEmpty() && canvas.flow.groupSize <= mostItemDots && !canvas.picture.strip;
    const auto fitting = std::ranges::find_if(itemDotPitches, [&](double pitch) {
        return hasDots && nameWidth + canvas.flow.groupSize * pitch + 24 <= seen.width();
    });
    const double pitch = fitting != itemDotPitches.end() ? *fitting : 0;

    QRectF label(0, 0, nameWidth + (pitch > 0 ? canvas.flow.groupSize * pitch + 14 : 12), 18);
    label.moveCenter({seen.center().x(), heightOfName(canvas, rect)});
    return FrameLabel{label, name, font, pitch};
}

void drawFrameLabel(const PassCanvas& canvas, int frame, const FrameLabel& label) {
    if (const std::optional<double> line = canvas.layout.rows.nameLine) {
        // A bracket ties the name to its frame's columns.
        const QRectF rect = canvas.layout.frameRect(frame);
        const double y = canvas.layout.top + *line;
        canvas.add(Path{QPolygonF({{rect.left(), y + 6}, {rect.left(), y}, {rect.right(), y}, {rect.right(), y + 6}}),
                        {{Role::Border, Role::Outline, 0.5}, 1, Stroke::Cap::Square}});
    }
    canvas.box(label.rect, 9, Role::Card, {Role::Border, 1});
    canvas.text(label.rect.adjusted(6, 0, 0, 0), label.name, label.font, canvas.future ? Role::Faint : Role::MutedText,
                Qt::AlignLeft);
    if (label.dotPitch > 0) {
        const double first = label.rect.right() - 2 - (canvas.flow.groupSize - 0.5) * label.dotPitch;
        drawItemDots(canvas, {first, label.rect.center().y()}, label.dotPitch, frame);
    }
}

} // namespace

void drawFrames(const PassCanvas& canvas) {
    const auto [first, end] = canvas.framesInSight();
    for (int frame = first; frame < end; ++frame) {
        const QRectF rect = canvas.layout.frameRect(frame).intersected(canvas.picture.plot.adjusted(-20, -20, 20, 20));
        canvas.box(rect, 10, Role::Inset, {canvas.future ? Role::Border : Colour(Role::Border, Role::Outline, 0.5), 1});
    }
    // A band across the frames says that a row among them is global memory, which belongs to no group.
    for (RowIndex row = canvas.figure.firstFramedRow; row < canvas.figure.endFramedRow; ++row) {
        if (!canvas.inSight(row) || !canvas.figure.memoryOf(row).buffer || canvas.layout.columns.frames == 1) {
            continue;
        }
        const Columns& columns = canvas.layout.columns;
        const QRectF band(columns.left + 1, canvas.layout.rectOf(row, 0).top() - 3, columns.width() - 2,
                          canvas.layout.rows.cellHeight + 6);
        canvas.box(band.intersected(canvas.picture.plot.adjusted(-20, -20, 20, 20)), 6, Role::Card, {Role::Border, 1});
    }
}

void drawBarriers(const PassCanvas& canvas) {
    for (const Barrier& barrier : canvas.figure.barriers) {
        const std::optional<double> height = canvas.layout.rows.heightOf(canvas.figure, barrier);
        const double y = canvas.layout.top + height.value_or(0);
        if (height && canvas.inSight(y, y) && (barrier.rank <= 2 || barrier.step == canvas.current)) {
            drawBarrier(canvas, barrier, y);
        }
    }
}

std::vector<QRectF> frameLabelRects(const PassCanvas& canvas) {
    std::vector<QRectF> rects;
    const auto [first, end] = canvas.framesInSight();
    for (int frame = first; frame < end; ++frame) {
        if (const std::optional<FrameLabel> label = labelOfFrame(canvas, frame)) {
            rects.push_back(label->rect);
        }
    }
    return rects;
}

void drawFrameLabels(const PassCanvas& canvas) {
    const Columns& columns = canvas.layout.columns;
    const double left = std::max(columns.left, canvas.picture.plot.left());
    const double right = std::min(columns.left + columns.width(), canvas.picture.plot.right());
    const std::vector<QRectF> names = frameLabelRects(canvas);
    for (const Fold& fold : canvas.layout.rows.folds) {
        const double y = canvas.layout.top + fold.y;
        const QString words =
            countText(fold.iterations) + (fold.iterations == 1 ? " more iteration" : " more iterations");
        QRectF pill({}, canvas.pillSize(Font{12}, words));
        pill.moveCenter({(left + right) / 2, y});
        for (const QRectF& name : names) {
            pill.moveLeft(pill.intersects(name) ? name.right() + 6 : pill.left());
        }
        canvas.line({left + 10, y}, {right - 10, y}, {Role::Faint, 2, Stroke::Cap::Round, {1, 2}});
        canvas.pill(pill.center(), words, Font{12}, Role::MutedText, Role::Card, {Role::Outline, 1});
    }

    const auto [first, end] = canvas.framesInSight();
    for (int frame = first; frame < end; ++frame) {
        if (const std::optional<FrameLabel> label = labelOfFrame(canvas, frame)) {
            drawFrameLabel(canvas, frame, *label);
        }
    }
}

} // namespace lanescope::diagram
