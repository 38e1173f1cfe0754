#include "core/recording/caption_template.h"
#include "core/recording/step_words.h"
#include "ui/figure/flow/value_text.h"
#include "ui/figure/stages/stages_layout.h"

#include <algorithm>
#include <cmath>

namespace lanescope::diagram {
namespace {

constexpr double narrowestStageDigit = 7.1;

/// The rule's own words, with the variables as the stage's last step has them.
QString titleOfStage(const Recording& recording, const Stage& stage, std::size_t number) {
    const std::string& words = recording.plan.folds[stage.rule].row;
    const std::size_t steps = recording.passes[stage.pass].trace->steps.size();
    if (words.empty() || steps == 0) {
        return QString("call %1").arg(number);
    }
    const StepWords last(recording, {stage.pass, StepIndex(steps - 1)});
    return QString::fromStdString(fillCaption(words, [&](const std::string& name) { return last.quote(name); }));
}

/// Where there is no room for numbers, darker is larger.
Colour shadeInStage(const DataFlow& flow, const Stage& stage, const Value& value) {
    double low = magnitudeOf(flow, value);
    double high = low;
    for (const StagedValue& element : stage.elements) {
        const double other = element.value ? magnitudeOf(flow, flow.values[*element.value]) : low;
        low = std::min(low, other);
        high = std::max(high, other);
    }
    const double share = (magnitudeOf(flow, value) - low) / (high - low);
    return {Role::Border, Role::Barrier, std::isfinite(share) ? share : 0};
}

} // namespace

void StagesLayout::drawLabel(const Brush& brush, std::size_t stage) const {
    const Recording& recording = m_scene.recording();
    const Storage& memory = m_scene.flow(m_stages[stage].pass).memories[m_stages[stage].memory];
    const QString name = QString::fromStdString(recording.plan.buffers[memory.buffer.value()].name);
    const QRectF line(m_area.left(), rectOf(stage, 0).center().y() - 15, plot().left() - m_area.left() - 2, 16);
    const Colour colour = stage > m_current                 ? Role::Faint
                          : stage == m_current && stage > 0 ? Role::Written
                                                            : Role::Text;
    brush.text(line, stage == 0 ? name : titleOfStage(recording, m_stages[stage], stage), {13, Weight::Bold, true},
               colour, Qt::AlignLeft);
    brush.text(line.translated(0, 15), stage == 0 ? "global" : name + " · global", Font{12},
               stage > m_current ? Role::Faint : Role::MutedText, Qt::AlignLeft);
}

void StagesLayout::drawEdges(const Brush& brush, std::size_t stage) const {
    const bool isCurrent = stage == m_current;
    const Colour colour = isCurrent ? Role::Read : Colour(Role::Outline, Role::Faint, 0.7);
    const double arrow = std::min(isCurrent ? 4.0 : 3.2, columnPitch() / 4);
    const std::vector<StagedValue>& elements = m_stages[stage].elements;
    for (std::int64_t index = 0; index < std::ssize(elements); ++index) {
        for (const std::int64_t source : elements[static_cast<std::size_t>(index)].sources) {
            const QPolygonF route = routeOf(stage, source, index);
            const QPointF tip = route.back();
            brush.add(Path{route, {colour, columnPitch() < 12 ? 0 : isCurrent ? 1.6 : 1.1}});
            brush.add(Path{
                QPolygonF({tip, tip + QPointF(-arrow, -1.6 * arrow), tip + QPointF(arrow, -1.6 * arrow)}), {}, colour});
        }
    }
}

/// In binary with the decimal under it, or else in as much as fits. The stage `markedBy` says which bit to underline.
void StagesLayout::drawValue(const Brush& brush, const QRectF& rect, const Hit& hit, Look look,
                             std::size_t markedBy) const {
    const Style style = styleOf(look);
    const std::string text = shortText(*hit.flow, hit.value());
    const std::string decimal = text.empty() ? "" : shortText(hit.memory().element, hit.flow->bytesOf(hit.value()));
    const auto fitsCell = [&](const std::string& words) {
        return narrowestStageDigit * longestLineOf(words) + 4 <= rect.width();
    };
    if (!fitsCell(decimal) || !hit.isLegible) {
        brush.box(rect, 0, shadeInStage(*hit.flow, m_stages[static_cast<std::size_t>(hit.place.y())], hit.value()));
    } else if (hit.memory().binaryDigits == 0 || text.empty() || !fitsCell(text)) {
        drawCell(brush, rect, look, decimal, 2);
    } else {
        brush.box(rect, cornerOf(rect), style.fill, style.outline);
        const QRectF upper = rect.adjusted(0, 0, 0, -12);
        drawCellText(brush, upper, look, text, 2,
                     markedBy > 0 ? m_scene.recording().plan.passes[m_stages[markedBy].pass].markedBit : std::nullopt);
        brush.text({rect.left(), rect.bottom() - 14, rect.width(), 12}, QString::fromStdString(decimal), Font{11},
                   look == Look::Written ? style.text : Role::MutedText);
    }
}

void StagesLayout::drawRow(const Brush& brush, std::size_t stage) const {
    const bool isRead = stage + 1 == m_current;
    for (int index = 0; index < std::ssize(m_stages[stage].elements); ++index) {
        const QRectF rect = rectOf(stage, index);
        const std::optional<Hit> hit = hitIn({index, static_cast<int>(stage)});
        if (stage == 0 && columnPitch() >= 21) {
            brush.text({rect.left() - 4, rect.top() - 16, rect.width() + 8, 12}, QString::number(index), Font{11},
                       Role::MutedText);
        }
        if (stage > m_current || (stage == m_current && stage > 0)) {
            drawCell(brush, rect, stage == m_current ? Look::Awaited : Look::Future, "", 2);
            if (stage == m_current && m_moment.withheld && hit && hit->isLegible) {
                drawQuestion(brush, rect);
            }
        } else if (hit) {
            drawValue(brush, rect, *hit, isRead ? Look::Read : Look::Held, isRead ? m_current : stage);
        }
    }
}

void StagesLayout::drawArrivals(const Brush& brush) const {
    const Brush arrived = brush.moving({arrivalPhase});
    for (int index = 0; index < std::ssize(m_stages[m_current].elements); ++index) {
        const std::optional<Hit> hit = hitIn({index, static_cast<int>(m_current)});
        if (!hit) {
            continue;
        }
        for (const std::int64_t source : m_stages[m_current].elements[static_cast<std::size_t>(index)].sources) {
            if (const auto from = hitIn({static_cast<int>(source), static_cast<int>(m_current - 1)})) {
                const QPolygonF route({from->rect.topLeft(), hit->rect.topLeft()});
                drawValue(brush.moving({.vanishes = arrivalPhase, .route = route, .arrives = arrivalPhase}),
                          {QPointF(), from->rect.size()}, *from, Look::Read, m_current);
            }
        }
        drawValue(arrived, hit->rect, *hit, Look::Written, m_current);
    }
}

void StagesLayout::draw(const Brush& brush) const {
    brush.beginLayer(m_area);
    for (std::size_t stage = 0; stage < m_stages.size(); ++stage) {
        const QRectF row = rectOf(stage, 0);
        if (row.bottom() < m_area.top() || row.top() - rowPitch() > m_area.bottom()) {
            continue;
        }
        drawLabel(brush, stage);
        if (stage > 0 && stage + (m_moment.withheld ? 1 : 0) <= m_current) {
            drawEdges(brush, stage);
        }
        drawRow(brush, stage);
    }
    brush.beginLayer(m_area, true);
    if (m_current > 0) {
        drawArrivals(brush);
    }
    for (const Hit& hit : m_moment.inquiry ? hits() : std::vector<Hit>()) {
        if (const Relation relation = m_scene.lighting(m_moment, hit.flow->pass)->values[hit.index];
            relation != Relation::None) {
            drawLitCell(brush, hit.rect, relation, hit.isLegible);
        }
    }
    if (const std::optional<Hit> hit = marked()) {
        drawKeyMark(brush, hit->rect);
    }
}

} // namespace lanescope::diagram
