// How DiagramView answers the mouse and the keyboard.
#include "ui/figure/layout/navigator.h"
#include "ui/figure/page.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/theme/widget_theme.h"
#include "ui/model/cursor.h"
#include "ui/panels/diagram/cell_editor.h"
#include "ui/panels/diagram/cell_marker.h"
#include "ui/panels/diagram/diagram_view.h"

#include <QApplication>
#include <QMouseEvent>
#include <QToolTip>

#include <cmath>
#include <map>

namespace lanescope {

using namespace diagram;

namespace {

constexpr double zoomStep = 1.6;
constexpr double wheelZoomStep = 1.25;
/// Pixels for one notch of the wheel, and for one press of a key.
constexpr double scrollStep = 60;

const std::map<int, QPoint> arrowDirections{
    {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};

bool isPlain(const QKeyEvent& key) {
    return (key.modifiers() & ~Qt::KeypadModifier) == Qt::NoModifier;
}

QString describeCell(const Recording& recording, const Hit& hit) {
    const Storage& memory = hit.memory();
    const Cell& cell = hit.cell();
    const bool isVariable = memory.space == Space::Private && memory.length == 1;
    QString text =
        QString::fromStdString(memory.name) + QString(isVariable ? " of work-item %1" : "[%1]").arg(cell.index);
    if (cell.content == Cell::Content::Value) {
        text +=
            " = " + QString::fromStdString(formatValue(*recording.program, memory.element, hit.figure->valueOf(cell)));
    } else {
        text += cell.content == Cell::Content::Unset ? " was never written" : " is out of bounds";
    }
    if (cell.written && cell.event) {
        const Event& write = recording.passes[hit.figure->pass].trace->events[*cell.event];
        text += QString("\nWritten by work-item %1 on line %2")
                    .arg(write.item.value)
                    .arg(recording.program->sites[write.site].location.line);
    }
    return text;
}

} // namespace

std::optional<Hit> DiagramView::cellAt(QPointF point) const {
    if (!m_navigator || m_navigator->inOverview()) {
        return std::nullopt;
    }
    const std::optional<Hit> hit = hitTest(m_navigator->picture(), m_cursor->position(), point / scale());
    return hit ? std::optional(scaled(*hit)) : std::nullopt;
}

Hit DiagramView::scaled(Hit hit) const {
    hit.rect = {hit.rect.topLeft() * scale(), hit.rect.size() * scale()};
    return hit;
}

QString DiagramView::toolTipAt(QPointF point) const {
    if (const std::optional<Hit> hit = cellAt(point)) {
        return describeCell(m_scene->recording(), *hit) +
               (inputAt(m_scene->recording(), *hit) ? "\nClick to edit" : "");
    }
    const GroupMap* map =
        m_navigator && m_navigator->inOverview() ? m_navigator->overview().mapAt(point / scale()) : nullptr;
    const std::optional<GroupIndex> group = map != nullptr ? map->groupAt(point / scale()) : std::nullopt;
    return group ? QString("Work-group %1").arg(group->value) : QString();
}

bool DiagramView::event(QEvent* event) {
    // While a cell is marked, the arrows do not step, and Escape closes nothing else.
    if (event->type() == QEvent::ShortcutOverride && markedCell()) {
        const auto* key = static_cast<QKeyEvent*>(event);
        event->setAccepted(isPlain(*key) && (arrowDirections.contains(key->key()) || key->key() == Qt::Key_Escape));
        return true;
    }
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), plainToolTip(toolTipAt(help->pos())), this);
    return true;
}

/// Keys zoom on the traced groups, and on the left of the picture, where the work-items that stay active tend to be.
QPointF DiagramView::zoomCentre() const {
    const PictureLayout& picture = m_navigator->picture();
    const std::vector<GroupIndex>& traced = picture.current.figure->groups;
    if (!m_navigator->inOverview()) {
        return picture.camera.pan == 0 ? picture.plot.topLeft() : picture.plot.center();
    }
    const GroupMap& map = *std::ranges::find(m_navigator->overview().maps, m_cursor->position().pass, &GroupMap::pass);
    const QPointF tile = map.tileOf(traced.empty() ? GroupIndex() : traced.front()).center();
    return picture.area.contains(tile) ? tile : picture.area.center();
}

void DiagramView::zoomIn() {
    if (m_navigator) {
        zoom(zoomStep, zoomCentre());
    }
}

void DiagramView::zoomOut() {
    if (m_navigator) {
        zoom(1 / zoomStep, zoomCentre());
    }
}

void DiagramView::resetZoom() {
    if (m_navigator) {
        m_navigator->reset();
    }
    refresh();
}

void DiagramView::showAllGroups() {
    if (m_navigator) {
        m_navigator->showOverview();
    }
    refresh();
}

void DiagramView::zoom(double factor, QPointF around) {
    if (const std::optional<GroupPlace> place = m_navigator->zoom(factor, around); place && place != m_requested) {
        pickGroup(place->first, place->second);
    }
    refresh();
}

void DiagramView::pickGroup(PassIndex pass, GroupIndex group) {
    if (pass != m_cursor->position().pass) {
        m_cursor->setPosition({pass, std::nullopt});
    }
    const Trace& trace = *m_scene->recording().passes[pass].trace;
    if (trace.slotOf(group) || trace.groups.empty()) {
        m_navigator->showGroup(group);
        refresh();
        return;
    }
    m_requested = {pass, group};
    refresh();
    emit groupRequested(pass, group);
}

void DiagramView::moveTrace(int direction) {
    const std::vector<GroupIndex>& traced = m_navigator->picture().current.figure->groups;
    const std::size_t first = traced.front().value;
    pickGroup(m_cursor->position().pass,
              GroupIndex(direction > 0 ? traced.back().value + 1 : first - std::min(first, traced.size())));
}

void DiagramView::click(QPointF point) {
    if (m_navigator->inOverview()) {
        const GroupMap* map = m_navigator->overview().mapAt(point / scale());
        if (const auto group = map != nullptr ? map->groupAt(point / scale()) : std::nullopt) {
            pickGroup(map->pass, *group);
        }
        return;
    }
    if (const std::optional<Hit> hit = cellAt(point)) {
        pick(*hit);
    } else {
        emit backgroundClicked();
    }
}

void DiagramView::pick(const Hit& hit) {
    emit cellPicked(subjectOf(m_scene->recording(), *hit.figure, hit.spot.cell));
    if (!m_navigator->picture().current.columns.legible && hit.figure->pass == m_cursor->position().pass) {
        m_navigator->showColumn(hit.cell().column);
        refresh();
    } else if (const std::optional<InputElement> input = inputAt(m_scene->recording(), hit)) {
        m_editor->open(hit.rect.toRect(), themeOf(this).font(15 * scaleFor(size()), QFont::DemiBold), *input);
    }
}

std::optional<Hit> DiagramView::markedCell() const {
    if (!m_mark || !m_navigator || m_navigator->inOverview()) {
        return std::nullopt;
    }
    return hitAt(m_navigator->picture().current, m_cursor->position(), *m_mark);
}

void DiagramView::markCell() {
    if (m_navigator && isVisible()) {
        setFocus();
        setMark(firstPlace(m_navigator->picture().current, m_cursor->position()));
    }
}

void DiagramView::setMark(std::optional<QPoint> place) {
    m_mark = place;
    if (place) {
        m_glide.stop();
        m_navigator->showColumn(place->x());
        m_navigator->showRow(RowIndex(place->y()));
    }
    refresh();
    if (const std::optional<Hit> hit = markedCell()) {
        setAccessibleDescription(describeCell(m_scene->recording(), *hit));
    }
}

bool DiagramView::steerMark(int key) {
    const std::optional<Hit> hit = markedCell();
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (isEnter && hit) {
        pick(scaled(*hit));
    } else if (isEnter && !m_bareScale) {
        markCell();
    } else if (hit && key == Qt::Key_Escape) {
        setMark(std::nullopt);
    } else if (hit && arrowDirections.contains(key)) {
        setMark(
            nextPlace(m_navigator->picture().current, m_cursor->position(), m_mark.value(), arrowDirections.at(key)));
    } else {
        return false;
    }
    return true;
}

void DiagramView::focusOutEvent(QFocusEvent* event) {
    if (!m_editor->hasFocus() && event->reason() != Qt::ActiveWindowFocusReason) {
        m_mark.reset();
    }
    update();
}

void DiagramView::keyPressEvent(QKeyEvent* event) {
    if (isPlain(*event) && steerMark(event->key())) {
        return;
    }
    static const std::map<int, QPointF> directions{
        {Qt::Key_Up, {0, 1}}, {Qt::Key_Down, {0, -1}}, {Qt::Key_Comma, {1, 0}}, {Qt::Key_Period, {-1, 0}}};
    const bool plain = m_navigator && !event->modifiers().testFlag(Qt::ControlModifier);
    const int key = plain ? event->key() : Qt::Key_unknown;
    if (key == Qt::Key_Plus || key == Qt::Key_Equal) {
        zoomIn();
    } else if (key == Qt::Key_Minus) {
        zoomOut();
    } else if (key == Qt::Key_0) {
        resetZoom();
    } else if (directions.contains(key)) {
        m_navigator->drag(directions.at(key) * scrollStep);
        refresh();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void DiagramView::wheelEvent(QWheelEvent* event) {
    if (!m_navigator) {
        return;
    }
    const QPointF notches = QPointF(event->angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
    const bool zooms =
        m_navigator->isLarge() || m_navigator->inOverview() || event->modifiers().testFlag(Qt::ControlModifier);
    if (zooms && std::abs(notches.y()) > std::abs(notches.x()) && !event->modifiers().testFlag(Qt::ShiftModifier)) {
        zoom(std::pow(wheelZoomStep, notches.y()), event->position() / scale());
        return;
    }
    m_glide.stop();
    m_navigator->drag(notches * scrollStep);
    refresh();
}

void DiagramView::mousePressEvent(QMouseEvent* event) {
    m_mark.reset();
    update();
    if (event->button() == Qt::LeftButton) {
        m_pointer = event->position();
    }
}

void DiagramView::mouseMoveEvent(QMouseEvent* event) {
    if (!m_navigator) {
        return;
    }
    if (!m_pointer) {
        const std::optional<Hit> hit = cellAt(event->position());
        const bool editable = hit && inputAt(m_scene->recording(), *hit);
        setCursor(editable                           ? Qt::IBeamCursor
                  : hit || m_navigator->inOverview() ? Qt::PointingHandCursor
                                                     : Qt::ArrowCursor);
        return;
    }
    const QPointF distance = event->position() - *m_pointer;
    m_dragging |= distance.manhattanLength() >= QApplication::startDragDistance();
    if (!m_dragging) {
        return;
    }
    setCursor(Qt::ClosedHandCursor);
    m_pointer = event->position();
    m_glide.stop();
    m_navigator->drag(distance / scale());
    refresh();
}

void DiagramView::mouseReleaseEvent(QMouseEvent* event) {
    const bool pressed = std::exchange(m_pointer, std::nullopt).has_value();
    if (std::exchange(m_dragging, false)) {
        unsetCursor();
    } else if (pressed && m_navigator) {
        click(event->position());
    }
}

} // namespace lanescope
