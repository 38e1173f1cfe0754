#include "ui/slides/export/worksheet.h"

#include "core/analysis/cost/cost.h"
#include "ui/figure/display/painting.h"
#include "ui/figure/navigator.h"
#include "ui/kit/controls/controls.h"
#include "ui/slides/draw/prose.h"
#include "ui/slides/draw/slide_drawing.h"

#include <QPainter>

#include <algorithm>

namespace lanescope {
namespace {

using diagram::Role;
using diagram::Weight;

/// The words are laid out in pixels, of which a point has four thirds.
constexpr double pointsPerPixel = 0.75;
constexpr QRectF paper(40, 40, worksheetSize.width() / pointsPerPixel - 80,
                       worksheetSize.height() / pointsPerPixel - 80);
constexpr double tallestSource = 360;

struct Task {
    QString words;
    diagram::DisplayList figure;
    QSizeF size;
    double phase = 1;
};

/// The cells in sight whose values were made from `start` on.
std::vector<QRectF> blanksIn(const diagram::ValueLayout& layout, const diagram::Scene& scene, Position start) {
    std::vector<diagram::ValueIndex> all;
    const auto everyValue = [&](PassIndex pass) {
        all.clear();
        for (diagram::ValueIndex index; index < scene.flow(pass).values.endKey(); ++index) {
            all.push_back(index);
        }
        return std::span<const diagram::ValueIndex>(all);
    };
    const auto& passes = scene.recording().passes;
    std::vector<QRectF> blanks;
    for (const diagram::Hit& hit : layout.hitsOf(everyValue)) {
        const PassIndex pass = hit.flow->pass;
        const std::optional<BufferIndex> buffer = hit.memory().buffer;
        const bool isMade = hit.value().origin != diagram::Value::Origin::Older
                                ? Position{pass, hit.value().step} >= start
                                : pass > start.pass && buffer &&
                                      passes[pass].before[*buffer].values != passes[start.pass].before[*buffer].values;
        if (isMade && hit.isLegible && hit.value().content == diagram::Value::Content::Known) {
            blanks.push_back(hit.rect);
        }
    }
    return blanks;
}

/// Takes the numbers out of the cells, since a PDF keeps what is only covered. The key gets them back, on top.
void blankOut(diagram::DisplayList& list, const std::vector<QRectF>& blanks, bool isKey) {
    std::vector<diagram::Text> answers;
    for (diagram::Layer& layer : list.layers) {
        std::erase_if(layer.items, [&](const diagram::Item& item) {
            const diagram::Pose pose = poseAt(list.motions[item.motion], 1);
            const auto* text = std::get_if<diagram::Text>(&item.shape);
            const bool isAnswer = text != nullptr && std::ranges::any_of(blanks, [&](const QRectF& blank) {
                                      return blank.contains(text->origin + pose.offset);
                                  });
            if (isAnswer && pose.opacity > 0) {
                answers.push_back({text->origin + pose.offset, text->words, text->font, Role::Written});
            }
            return isAnswer || pose.opacity == 0;
        });
    }
    const diagram::Brush brush(list);
    brush.beginLayer();
    for (const QRectF& blank : blanks) {
        brush.box(blank, 4, Role::Card, {Role::Text, 1.4});
    }
    for (std::size_t index = 0; index < answers.size() && isKey; ++index) {
        brush.add(answers[index]);
    }
}

/// The rows hold all steps at once, so the finished figure is the task.
std::optional<Task> rowsTask(const Slides& slides, const diagram::Moment& moment, bool isKey) {
    const ShownStop& stop = slides.stop();
    const diagram::Scene& scene = slides.scene(0);
    const Position start = stop.predicted.empty() ? stop.first : std::max(stop.first, stop.predicted.front());
    const QRectF trial(QPointF(), QSizeF(paper.width() + 140, slideSize.height()));
    const auto [area, filled] = diagram::Navigator(scene, moment, trial).values().wholeSize(1100);
    const diagram::Navigator navigator(scene, moment, {{}, area});
    const std::vector<QRectF> blanks = blanksIn(navigator.values(), scene, start);
    if (blanks.empty()) {
        return std::nullopt;
    }
    Task task{
        "Run the kernel by hand, and fill in each empty box. Time runs down the page.", {}, {area.width(), filled}};
    navigator.values().draw(diagram::Brush(task.figure));
    blankOut(task.figure, blanks, isKey);
    return task;
}

/// The grid holds one step, so the task is the first of those that compute the most.
std::optional<Task> gridTask(const Slides& slides, bool isKey) {
    const ShownRun& run = slides.stop().runs.front();
    const bool predicts = slides.stop().stop.predict.has_value();
    std::optional<Frame> best;
    std::uint64_t mostWork = 0;
    for (const Frame& frame : slides.frames()) {
        const Position position = frame.positions[0];
        if (frame.kind != (predicts ? Frame::Kind::Question : Frame::Kind::Step) ||
            questionAt(slides.scene(0), run.timeline, position).isEmpty()) {
            continue;
        }
        const Trace& trace = *run.recording->passes[position.pass].trace;
        const std::uint64_t work = costOfStep(*run.recording->program, trace, trace.steps[*position.step]).work;
        if (!best || work > mostWork) {
            best = frame;
            mostWork = work;
        }
    }
    if (!best) {
        return std::nullopt;
    }
    best->kind = Frame::Kind::Question;
    const SlideSide asked = slides.slideOf(*best).sides.front();
    const auto line = std::ranges::find(asked.source, CodeLine::Mark::Current, &CodeLine::mark);
    diagram::Moment moment = asked.moment;
    moment.withheld = !isKey;
    const QSizeF size(paper.width() + 240, slideSize.height());
    return Task{QString(asked.caption.words).replace("the marked line", QString("line %1").arg(line->number)) +
                    " Fill in each cell that has a question mark.",
                drawPicture(slides.scene(0), moment, {{}, size}), size, isKey ? 1.0 : 0.0};
}

/// Gives the top of what is left of the page.
double drawTaskWords(diagram::DisplayList& list, const QString& heading, const Slide& listing, const Task& task,
                     bool isKey) {
    const diagram::Brush brush(list);
    brush.beginLayer();
    QRectF row(paper.topLeft(), QSizeF(paper.width(), 24));
    brush.text(row.adjusted(0, 0, -290, 0), heading, {14}, Role::MutedText, Qt::AlignLeft);
    brush.text(row, isKey ? "Key" : "Name " + QString(36, u'_'), {14, isKey ? Weight::Bold : Weight::Normal},
               isKey ? Role::Written : Role::MutedText, Qt::AlignRight);
    row = {paper.left(), row.bottom() + 12, paper.width(), 64};
    row.translate(0, drawWords(brush, row, listing.title, {24, 16, Role::Text, Weight::DemiBold}) + 4);
    row.translate(0, drawWords(brush, row, task.words, {15, 12}) + 12);
    const CodeBlock code(brush, {listing.sides.front().source}, {row.left(), row.top() + 8, row.width(), tallestSource},
                         12, true);
    brush.box({row.topLeft(), QSizeF(row.width(), code.height() + 16)}, 6, {}, {Role::Border});
    code.draw(brush);
    return row.top() + code.height() + 40;
}

std::optional<WorksheetPage> pageOf(const Deck& deck, ShownStop stop, std::size_t number, bool isKey) {
    // An overlay may quote what a step makes.
    stop.cost.overlay = CostOverlay::None;
    stop.runs.resize(1);
    const Slides slides(std::move(stop));
    const Slide listing = slides.slideOf({Frame::Kind::Listing, {slides.stop().last}});
    const diagram::Moment& last = listing.sides.front().moment;
    std::optional<Task> task =
        slides.scene(0).pictureOf(last) == Picture::Grid ? gridTask(slides, isKey) : rowsTask(slides, last, isKey);
    if (!task) {
        return std::nullopt;
    }
    WorksheetPage page{.words = {pointsPerPixel}, .figure = std::move(task->figure), .phase = task->phase};
    const QString heading = deck.stops.size() > 1 ? toQt(deck.title) + QString(" · task %1").arg(number) : "Worksheet";
    const double top = drawTaskWords(page.words, heading, listing, *task, isKey);
    page.figure.scale =
        pointsPerPixel * std::min(paper.width() / task->size.width(), (paper.bottom() - top) / task->size.height());
    page.figureOrigin = pointsPerPixel * QPointF(paper.left(), top);
    return page;
}

} // namespace

void WorksheetPage::paintOn(QPainter& painter) const {
    paint(painter, words, Theme::light());
    painter.translate(figureOrigin);
    paint(painter, figure, Theme::light(), phase);
    painter.translate(-figureOrigin);
}

std::vector<WorksheetPage> worksheetOf(const Deck& deck, bool isKey) {
    const auto predicts = [](const ShownStop& stop) { return stop.stop.predict.has_value(); };
    const bool anyPredicts = std::ranges::any_of(deck.stops, predicts);
    std::vector<WorksheetPage> pages;
    for (const ShownStop& stop : deck.stops) {
        if (stop.runs.empty() || stop.runs.front().recording->passes.empty() || predicts(stop) != anyPredicts) {
            continue;
        }
        if (std::optional<WorksheetPage> page = pageOf(deck, stop, pages.size() + 1, isKey)) {
            pages.push_back(std::move(*page));
        }
    }
    if (pages.empty()) {
        throw InputError("There is nothing to fill in: these steps make no value that has room for its number. Use a "
                         "smaller input, or other steps.");
    }
    return pages;
}

} // namespace lanescope
