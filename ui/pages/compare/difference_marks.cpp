#include "ui/pages/compare/difference_marks.h"

#include "ui/figure/layout/navigator.h"
#include "ui/figure/page.h"
#include "ui/figure/paint/route.h"
#include "ui/kit/theme/widget_theme.h"
#include "ui/pages/compare/differences.h"
#include "ui/panels/diagram/diagram_view.h"

#include <QGridLayout>

namespace lanescope {
namespace {

/// The sign makes the mark readable without its colour.
void paintDifference(const diagram::Brush& brush, const QRectF& cell, bool legible) {
    const Theme& theme = brush.theme;
    if (!legible) {
        brush.painter.fillRect(QRectF(cell.topLeft(), cell.size().expandedTo({2, 2})), theme.problem);
        return;
    }
    brush.box(cell.adjusted(-2, -2, 2, 2), 6, Qt::NoBrush, QPen(theme.problem, 2.5));
    const QRectF badge(cell.right() - 7, cell.top() - 10, 14, 14);
    brush.box(badge, 7, theme.problem, QPen(theme.card, 1));
    brush.text(badge, "≠", theme.font(11, QFont::Bold), theme.textOnAccent);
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

const std::vector<diagram::CellIndex>& DifferenceMarks::cellsOf(PassIndex pass) {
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
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(m_view->scale(), m_view->scale());
    const QRectF& plot = navigator->picture().plot;
    painter.setClipRect(plot);
    const Theme theme = diagram::unscaled(themeOf(this));
    const Position position = m_cursor->position();
    for (const diagram::PassLayout& layout : navigator->picture().passes) {
        const diagram::Figure& figure = *layout.figure;
        if (figure.pass > position.pass) {
            break;
        }
        const bool travelling = figure.pass == position.pass && m_cursor->phase() < diagram::arrivalPhase;
        const StepIndex toCome =
            travelling ? position.step.value_or(StepIndex()) : diagram::firstStepToCome(figure.pass, position);
        for (const diagram::CellIndex index : cellsOf(figure.pass)) {
            const diagram::Cell& cell = figure.cells[index];
            const QRectF rect = layout.rectOf(cell.row, cell.column);
            if (figure.isReached(cell.row, toCome) && (!cell.event || cell.step < toCome) &&
                !layout.rows.places[cell.row].hidden && plot.intersects(rect)) {
                paintDifference({painter, theme}, rect, layout.showsValues(cell.row));
            }
        }
    }
}

} // namespace lanescope
