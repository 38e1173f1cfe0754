#include "ui/pages/compare/difference_marks.h"

#include "ui/figure/display/painting.h"
#include "ui/figure/navigator.h"
#include "ui/kit/theme/widget_theme.h"
#include "ui/pages/compare/differences.h"
#include "ui/panels/diagram/diagram_view.h"

#include <QGridLayout>
#include <QPainter>

namespace lanescope {
namespace {

/// The sign makes the mark readable without its colour.
void drawDifference(const diagram::Brush& brush, const diagram::Hit& hit) {
    using diagram::Role;
    const QRectF& cell = hit.rect;
    if (!hit.isLegible) {
        brush.box({cell.topLeft(), cell.size().expandedTo({2, 2})}, 0, Role::Problem);
        return;
    }
    brush.box(cell.adjusted(-2, -2, 2, 2), 6, {}, {Role::Problem, 2.5});
    const QRectF badge(cell.right() - 7, cell.top() - 10, 14, 14);
    brush.box(badge, 7, Role::Problem, {Role::Card, 1});
    brush.text(badge, "≠", {11, diagram::Weight::Bold}, Role::TextOnAccent);
}

} // namespace

DifferenceMarks::DifferenceMarks(DiagramView* view, const Cursor* cursor, const DiagramView* other)
    : m_view(view), m_cursor(cursor), m_other(other) {
    setObjectName("differenceMarks");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    auto* cover = new QGridLayout(view);
    cover->setContentsMargins(0, 0, 0, 0);
    cover->addWidget(this);
    lower();
}

void DifferenceMarks::restart(bool comparable) {
    m_comparable = comparable;
    m_known.clear();
    update();
}

const std::vector<diagram::ValueIndex>& DifferenceMarks::cellsOf(PassIndex pass) {
    const auto has = [pass](const DiagramView* view) {
        return view->scene() != nullptr && pass < view->scene()->recording().passes.endKey();
    };
    const auto [known, isNew] = m_known.try_emplace(pass);
    if (isNew && m_comparable && has(m_view) && has(m_other)) {
        known->second = differingCells(m_view->scene()->figure(pass), m_other->scene()->figure(pass));
    }
    return known->second;
}

void DifferenceMarks::paintEvent(QPaintEvent* /*event*/) {
    const diagram::Navigator* navigator = m_view->navigator();
    if (navigator == nullptr || navigator->inOverview()) {
        return;
    }
    diagram::DisplayList list{m_view->scale()};
    const diagram::Brush brush(list);
    const diagram::Brush arriving = brush.moving({diagram::arrivalPhase});
    brush.beginLayer(navigator->values().plot());
    const Position position = m_cursor->position();
    const auto differing = [this](PassIndex pass) { return std::span(cellsOf(pass)); };
    for (const diagram::Hit& hit : navigator->values().hitsOf(differing)) {
        const bool isNew = hit.value().event && Position{hit.flow->pass, hit.value().step} == position;
        drawDifference(isNew ? arriving : brush, hit);
    }
    QPainter painter(this);
    diagram::paint(painter, list, themeOf(this), m_cursor->phase());
}

} // namespace lanescope
