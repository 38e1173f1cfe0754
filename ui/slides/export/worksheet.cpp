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

/// Where the values stand that were made from some step on.
struct Blanks {
    /// Each where it is made or read in.
    std::vector<QRectF> boxes;
    /// Those, and wherever a later row repeats one.
    std::vector<QRectF> places;
};

std::vector<QRectF> madeSince(Position start, const std::vector<diagram::Hit>& hits, const Recording& recording) {
    std::vector<QRectF> made;
    for (const diagram::Hit& hit : hits) {
        const PassIndex pass = hit.flow->pass;
        const std::optional<BufferIndex> buffer = hit.memory().buffer;
        const auto valuesBefore = [&](PassIndex which) { return recording.passes[which].before[*buffer].values; };
        const bool isMade = hit.value().origin != diagram::Value::Origin::Older
                                ? Position{pass, hit.value().step} >= start
                                : pass > start.pass && buffer && valuesBefore(pass) != valuesBefore(start.pass);
        if (isMade && hit.isLegible && hit.value().content == diagram::Value::Content::Known) {
            made.push_back(hit.rect);
        }
    }
    return made;
}

Blanks blanksIn(const diagram::ValueLayout& layout, const diagram::Scene& scene, Position start) {
    std::vector<diagram::ValueIndex> all;
    const auto everyValue = [&](PassIndex pass) {
        all.clear();
        for (diagram::ValueIndex index; index < scene.flow(pass).values.endKey(); ++index) {
            all.push_back(index);
        }
        return std::span<const diagram::ValueIndex>(all);
    };
    return {madeSince(start, layout.hitsOf(everyValue), scene.recording()),
            madeSince(start, layout.hits(), scene.recording())};
}

/// Takes the numbers out of the cells, since a PDF keeps what is only covered. The key gets them back, on top.
void blankOut(diagram::DisplayList& list, const Blanks& blanks, bool isKey) {
    std::vector<diagram::Text> answers;
    for (diagram::Layer& layer : list.layers) {
        std::erase_if(layer.items, [&](const diagram::Item& item) {
            const diagram::Pose pose = poseAt(list.motions[item.motion], 1);
            const auto* text = std::get_if<diagram::Text>(&item.shape);
            const auto liesIn = [&](const std::vector<QRectF>& rects) {
                return text != nullptr && std::ranges::any_of(rects, [&](const QRectF& rect) {
                           return rect.contains(text->origin + pose.offset);
                       });
            };
            if (liesIn(blanks.boxes) && pose.opacity > 0) {
                answers.push_back({text->origin + pose.offset, text->words, text->font, Role::Written});
            }
            return liesIn(blanks.places) || pose.opacity == 0;
        });
    }
    const diagram::Brush brush(list);
    brush.beginLayer();
    for (const QRectF& blank : blanks.boxes) {
        brush.box(blank, 4, Role::Card, {Role::Text, 1.4});
    }
    for (std::size_t index = 0; index < answers.size() && isKey; ++index) {
        brush.add(answers[index]);
    }
}

/// The rows hold all steps at once, so the finished figure is the task. One too tall for a page is a task for each
/// pass.
std::vector<Task> rowsTasks(const Slides& slides, bool isKey) {
    constexpr double tallestTask = 1500;
    const ShownStop& stop = slides.stop();
    const diagram::Scene& scene = slides.scene(0);
    const Position asked = stop.predicted.empty() ? stop.first : std::max(stop.first, stop.predicted.front());
    const Fold* fold = stop.runs.front().timeline.foldAt(asked);
    const Position start = fold != nullptr ? fold->first : asked;
    std::vector<Task> tasks;
    std::optional<PassIndex> covered;
    for (auto frame = slides.frames().rbegin(); frame != slides.frames().rend() && frame->positions[0] >= start;
         ++frame) {
        if (frame->kind != Frame::Kind::Step || (covered && frame->positions[0].pass >= *covered)) {
            continue;
        }
        const diagram::Moment moment = slides.slideOf(*frame).sides.front().moment;
        const QRectF trial(QPointF(), QSizeF(paper.width() + 140, slideSize.height()));
        const auto [area, filled] = diagram::Navigator(scene, moment, trial).values().wholeSize(tallestTask);
        const diagram::Navigator navigator(scene, moment, {{}, area});
        covered = moment.position.pass;
        for (const diagram::Hit& hit : navigator.values().hits()) {
            covered = std::min(*covered, hit.flow->pass);
        }
        if (const Blanks blanks = blanksIn(navigator.values(), scene, start); !blanks.boxes.empty()) {
            Task task{"Run the kernel by hand, and fill in each white box. Time runs down the page.",
                      {},
                      {area.width(), filled}};
            navigator.values().draw(diagram::Brush(task.figure));
            blankOut(task.figure, blanks, isKey);
            tasks.insert(tasks.begin(), std::move(task));
        }
    }
    return tasks;
}

/// The grid holds one step, so the task is the first of those that compute the most.
std::vector<Task> gridTasks(const Slides& slides, bool isKey) {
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
        return {};
    }
    best->kind = Frame::Kind::Question;
    const SlideSide asked = slides.slideOf(*best).sides.front();
    const auto line = std::ranges::find(asked.source, CodeLine::Mark::Current, &CodeLine::mark);
    diagram::Moment moment = asked.moment;
    moment.withheld = !isKey;
    const QSizeF size(paper.width() + 340, slideSize.height());
    return {Task{QString(asked.caption.words).replace("the marked line", QString("line %1").arg(line->number)) +
                     " Give the new value of each cell that has a dashed orange outline.",
                 drawPicture(slides.scene(0), moment, {{}, size}), size, isKey ? 1.0 : 0.0}};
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
    if (!listing.note.isEmpty()) {
        row.translate(0, drawMarkdown(brush, row, listing.note, {13, 11}) + 8);
    }
    row.translate(0, drawWords(brush, row, task.words, {15, 12, Role::Text, Weight::Medium}) + 12);
    const CodeBlock code(brush, {listing.sides.front().source}, {row.left(), row.top() + 8, row.width(), tallestSource},
                         12, true);
    brush.box({row.topLeft(), QSizeF(row.width(), code.height() + 16)}, 6, {}, {Role::Border});
    code.draw(brush);
    return row.top() + code.height() + 40;
}

void addPages(std::vector<WorksheetPage>& pages, const Deck& deck, ShownStop stop, bool isKey) {
    // An overlay may quote what a step makes.
    stop.cost.overlay = CostOverlay::None;
    stop.runs.resize(1);
    // Unlike a note, it was not written to stand beside a question.
    stop.runs.front().explanation.clear();
    const Slides slides(std::move(stop));
    const Slide listing = slides.slideOf({Frame::Kind::Listing, {slides.stop().last}});
    const bool isGrid = slides.scene(0).pictureOf(listing.sides.front().moment) == Picture::Grid;
    for (Task& task : isGrid ? gridTasks(slides, isKey) : rowsTasks(slides, isKey)) {
        WorksheetPage& page = pages.emplace_back(
            WorksheetPage{.words = {pointsPerPixel}, .figure = std::move(task.figure), .phase = task.phase});
        const QString heading =
            (deck.stops.size() > 1 ? toQt(deck.title) : "Worksheet") + QString(" · page %1").arg(pages.size());
        const double top = drawTaskWords(page.words, heading, listing, task, isKey);
        const double scale = std::min(paper.width() / task.size.width(), (paper.bottom() - top) / task.size.height());
        page.figure.scale = pointsPerPixel * scale;
        page.figureOrigin = pointsPerPixel * QPointF(paper.center().x() - scale * task.size.width() / 2, top);
    }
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
        if (!stop.runs.empty() && !stop.runs.front().recording->passes.empty() && predicts(stop) == anyPredicts) {
            addPages(pages, deck, stop, isKey);
        }
    }
    if (pages.empty()) {
        throw InputError("There is nothing to fill in: these steps make no value that has room for its number. Use a "
                         "smaller input, or other steps.");
    }
    return pages;
}

} // namespace lanescope
