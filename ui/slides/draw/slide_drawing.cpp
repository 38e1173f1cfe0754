#include "ui/slides/draw/slide_drawing.h"

#include "ui/figure/navigator.h"
#include "ui/slides/draw/prose.h"

#include <algorithm>

namespace lanescope {
namespace {

using diagram::Brush;
using diagram::Font;
using diagram::Role;
using diagram::Weight;

class SlideDrawer {
public:
    SlideDrawer(diagram::DisplayList& list, const Slide& slide, const SlideLayout& layout)
        : m_brush(list), m_slide(slide), m_layout(layout) {}

    void draw() const {
        m_brush.beginLayer();
        drawBand();
        if (m_slide.kind == Frame::Kind::Words) {
            drawWordsAlone();
        } else if (m_slide.kind == Frame::Kind::Listing) {
            m_slide.sides.size() > 1 ? drawDifferences() : drawListing();
        } else if (m_slide.kind == Frame::Kind::Counts) {
            drawCounts();
        } else if (m_slide.kind == Frame::Kind::Chart) {
            drawHeadline(m_slide.headline);
        } else {
            for (std::size_t side = 0; side < m_slide.sides.size(); ++side) {
                drawStep(side);
            }
        }
        drawWords(m_brush, m_layout.footnote, m_slide.footnote, {14, 11, Role::MutedText, Weight::Normal, true});
        m_brush.box({0, 0, m_slide.progress * m_layout.whole.width(), 3}, 0, Role::Written);
    }

private:
    /// At the right of a row. Gives what is left of the row.
    [[nodiscard]] QRectF drawAtEnd(const QRectF& row, const Remark& remark, Font font, double widest = 420) const {
        const double width = std::min(m_brush.widthOf(font, remark.words) + 1, widest);
        m_brush.text(row.adjusted(row.width() - width, 0, 0, 0), remark.words, font, remark.role, Qt::AlignRight);
        return remark.words.isEmpty() ? row : row.adjusted(0, 0, -width - 14, 0);
    }

    void drawHeadline(const QString& words) const {
        drawWords(m_brush, m_layout.headline, words, {26, 16, Role::Text, Weight::DemiBold, true});
    }

    void drawBand() const {
        const QRectF& band = m_layout.band;
        if (band.isEmpty()) {
            return;
        }
        m_brush.box(band, 0, Role::Inset);
        m_brush.line(band.topLeft(), band.topRight(), {Role::Border});
        if (band.left() > 0) {
            m_brush.line(band.topLeft(), band.bottomLeft(), {Role::Border});
        }
        const bool isBeside = m_layout.note.left() > m_layout.title.right();
        const QRectF title = drawAtEnd(m_layout.title, {m_slide.place, Role::MutedText}, {13});
        drawWords(m_brush, title, m_slide.title, {16, 12, Role::Text, Weight::DemiBold, true});
        drawMarkdown(m_brush, m_layout.note, m_slide.note,
                     {isBeside ? 17 : 16, 11, Role::Text, Weight::Normal, isBeside});
    }

    void drawWordsAlone() const {
        const auto drawIn = [this](const Brush& brush, QRectF rect) {
            const double top = rect.top();
            rect.setTop(top + drawWords(brush, {rect.topLeft(), QSizeF(rect.width(), 120)}, m_slide.title,
                                        {44, 24, Role::Text, Weight::Bold}));
            brush.box({rect.left(), rect.top() + 8, 72, 4}, 2, Role::Written);
            rect.setTop(rect.top() + 34);
            return rect.top() - top + drawMarkdown(brush, rect, m_slide.note, {24, 12});
        };
        // Once only to learn its height.
        diagram::DisplayList trial;
        const Brush measuring(trial);
        measuring.beginLayer();
        const QRectF& body = m_layout.body;
        drawIn(m_brush, body.translated(0, (body.height() - drawIn(measuring, body)) / 2));
    }

    void drawListing() const {
        const SlideSide& side = m_slide.sides.front();
        const QRectF rest = drawAtEnd(m_layout.headline, {m_slide.place, Role::MutedText}, {13});
        drawWords(m_brush, drawAtEnd(rest, side.verdict, {18, Weight::DemiBold}), m_slide.title,
                  {30, 16, Role::Text, Weight::DemiBold, true});
        // A short kernel stands a little above the middle.
        const QRectF area = m_layout.body.adjusted(0, 10, -4, 0);
        const double height = CodeBlock(m_brush, {side.source}, area, 20, true).height() + 20;
        const double drop = std::max(0.0, 0.35 * (m_layout.body.height() - height));
        m_brush.box({m_layout.body.left(), m_layout.body.top() + drop, m_layout.body.width(), height}, 8, Role::Inset,
                    {Role::Border});
        CodeBlock(m_brush, {side.source}, area.translated(0, drop), 20, true).draw(m_brush);
        drawMarkdown(m_brush, m_layout.note.adjusted(0, drop, 0, 0), m_slide.note, {22, 11});
    }

    void drawSideTitle(const QRectF& rect, const SlideSide& side) const {
        const Font font{17, Weight::Bold};
        const Font verdictFont{15, Weight::DemiBold};
        const double needed = m_brush.widthOf(font, side.title) + m_brush.widthOf(verdictFont, side.verdict.words) + 18;
        const QRectF used = side.verdict.words.isEmpty()
                                ? rect
                                : QRectF(rect.topLeft(), QSizeF(std::min(needed, rect.width()), rect.height()));
        m_brush.text(drawAtEnd(used, side.verdict, verdictFont, 0.62 * rect.width()), side.title, font, Role::Read,
                     Qt::AlignLeft);
    }

    void drawDivider(double top, double bottom) const {
        m_brush.line({m_layout.whole.center().x(), top}, {m_layout.whole.center().x(), bottom}, {Role::Border});
    }

    void drawDifferences() const {
        drawHeadline(m_slide.headline);
        for (std::size_t side = 0; side < m_slide.sides.size(); ++side) {
            drawSideTitle(m_layout.sides[side].title, m_slide.sides[side]);
        }
        const QRectF area = m_layout.body.united(m_layout.footnote);
        CodeBlock(m_brush, {m_slide.sides.front().source, m_slide.sides.back().source}, area, 17, true).draw(m_brush);
        drawDivider(m_layout.sides.front().title.top(), area.bottom());
    }

    /// Each row has its name in the middle, and a bar to either side.
    void drawCounts() const {
        drawHeadline(m_slide.headline);
        for (std::size_t side = 0; side < m_slide.sides.size(); ++side) {
            drawSideTitle(m_layout.sides[side].title, m_slide.sides[side]);
        }
        const QRectF& body = m_layout.body;
        const double rows = std::max<double>(static_cast<double>(m_slide.counts.size()), 6);
        QRectF row(m_layout.headline.left(), body.top(), m_layout.headline.width(), body.height() / rows);
        for (const CountRow& count : m_slide.counts) {
            m_brush.line(row.topLeft(), row.topRight(), {Role::Border});
            drawCount(row, count);
            row.translate(0, row.height());
        }
    }

    void drawCount(const QRectF& row, const CountRow& count) const {
        const bool differs = count.values[0] != count.values[1];
        const double middle = row.center().x();
        const double reach = 0.15 * row.width();
        const QRectF label(middle - reach, row.center().y() - 20, 2 * reach, 22);
        m_brush.text(label, count.name, {19, Weight::DemiBold}, differs ? Role::Text : Role::MutedText);
        m_brush.text(label.translated(0, 19), count.meaning, {13}, Role::MutedText);
        const Font font{26, differs ? Weight::Bold : Weight::Normal};
        const double longest =
            row.width() / 2 - reach - 8 -
            std::max({m_brush.widthOf(font, count.texts[0]), m_brush.widthOf(font, count.texts[1]), 90.0});
        for (std::size_t side = 0; side < count.values.size(); ++side) {
            const double way = side == 0 ? -1 : 1;
            const double length = longest * count.values.at(side) / std::max(std::ranges::max(count.values), 1e-9);
            const bool isWorse = count.values.at(side) > count.values.at(1 - side);
            const QRectF bar(middle + way * reach, row.center().y() - 9, way * length, 18);
            m_brush.box(bar.normalized(), 3, !differs ? Role::Border : isWorse ? Role::Written : Role::Read);
            m_brush.text(QRectF(bar.right() + way * 8, row.top(), way * row.width() / 3, row.height()).normalized(),
                         count.texts.at(side), font, differs ? Role::Text : Role::MutedText,
                         side == 0 ? Qt::AlignRight : Qt::AlignLeft);
        }
    }

    void drawStep(std::size_t index) const {
        const SlideSide& side = m_slide.sides[index];
        const SlideLayout::Side& place = m_layout.sides[index];
        const bool isAlone = m_slide.sides.size() == 1;
        // A finding has no second line, and needs the room.
        const QRectF caption =
            side.detail.isEmpty() && side.verdict.words.isEmpty() ? place.caption.united(place.detail) : place.caption;
        drawWords(m_brush, caption, side.caption.words,
                  {isAlone ? 21 : 18, 12, side.caption.role, Weight::DemiBold, true});
        if (isAlone) {
            drawDetail(drawAtEnd(place.detail, side.verdict, {16, Weight::DemiBold}), side.detail);
        } else {
            drawSideTitle(place.title, side);
            drawDetail(place.detail, side.detail);
        }
        sourceUnder(m_brush, m_slide, m_layout, index).draw(m_brush);
        if (index > 0) {
            drawDivider(place.title.top(), place.source.bottom());
        }
    }

    void drawDetail(const QRectF& rect, const QString& detail) const {
        const auto [words, size] = diagram::fittedDetail(m_brush, detail, rect.width());
        m_brush.text(rect, words, {size}, Role::MutedText, Qt::AlignLeft);
    }

    Brush m_brush;
    const Slide& m_slide;
    const SlideLayout& m_layout;
};

} // namespace

diagram::DisplayList drawSlide(const Slide& slide, const SlideLayout& layout) {
    diagram::DisplayList list;
    SlideDrawer(list, slide, layout).draw();
    return list;
}

diagram::DisplayList drawPicture(const diagram::Scene& scene, const diagram::Moment& moment, const QRectF& surface) {
    diagram::DisplayList list;
    if (!scene.recording().passes.empty()) {
        // A finding is brought into sight as a new one.
        diagram::Moment before = moment;
        before.finding.reset();
        diagram::Navigator navigator(scene, before, pictureIn(surface));
        navigator.setMoment(moment);
        navigator.shown().draw(Brush(list));
    }
    return list;
}

CodeBlock sourceUnder(const Brush& brush, const Slide& slide, const SlideLayout& layout, std::size_t side) {
    return {brush, {slide.sides[side].source}, layout.sides[side].source, 14, false};
}

} // namespace lanescope
