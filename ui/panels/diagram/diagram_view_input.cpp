// How DiagramView answers the mouse and the keyboard.
#include "core/recording/shape/shapes.h"
#include "ui/figure/navigator.h"
#include "ui/figure/page.h"
#include "ui/figure/wording.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/theme/widget_theme.h"
#include "ui/model/cursor.h"
#include "ui/panels/diagram/cell_editor.h"
#include "ui/panels/diagram/diagram_view.h"

#include <QApplication>
#include <QMouseEvent>
#include <QToolTip>

#include <cmath>
#include <map>

namespace lanescope {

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

QString describeCell(const Recording& recording, const diagram::Hit& hit) {
    const diagram::Storage& memory = hit.memory();
    const diagram::Value& value = hit.value();
    const NdRange& range = recording.plan.passes[hit.flow->pass].range;
    const auto itemText = [&](std::size_t item) { return diagram::idText(item, range.local, range.dimensions); };
    const std::uint32_t bytes = memory.element.bytes;
    QString text = QString::fromStdString(
        hit.flow->groups.empty() ? nameCell(recording, memory.buffer.value(), static_cast<std::size_t>(value.index))
                                 : nameCell(recording, hit.flow->pass, memory.object, value.index * bytes, bytes));
    if (memory.space == Space::Private) {
        text += " of work-item " + itemText(value.owner % hit.flow->groupSize);
    }
    if (value.content == diagram::Value::Content::Known) {
        text +=
            " = " + QString::fromStdString(formatValue(*recording.program, memory.element, hit.flow->bytesOf(value)));
    } else {
        text += value.strays() ? " is out of bounds" : " was never written";
    }
    if (value.isWritten() && value.event) {
        const Event& write = recording.passes[hit.flow->pass].trace->events[*value.event];
        text += QString("\nWritten by work-item %1 on line %2")
                    .arg(itemText(write.item.value))
                    .arg(recording.program->sites[write.site].location.line);
    }
    return text;
}

} // namespace

std::optional<diagram::Hit> DiagramView::cellAt(QPointF point) const {
    if (!m_navigator || m_navigator->inOverview()) {
        return std::nullopt;
    }
    const std::optional<diagram::Hit> hit = m_navigator->values().hitAt(point / scale());
    return hit ? std::optional(scaled(*hit)) : std::nullopt;
}

diagram::Hit DiagramView::scaled(diagram::Hit hit) const {
    hit.rect = {hit.rect.topLeft() * scale(), hit.rect.size() * scale()};
    return hit;
}

QString DiagramView::toolTipAt(QPointF point) const {
    if (const std::optional<diagram::Hit> hit = cellAt(point)) {
        return describeCell(m_scene->recording(), *hit) +
               (inputAt(m_scene->recording(), *hit) ? "\nClick to edit" : "");
    }
    if (!m_navigator) {
        return {};
    }
    const auto place = m_navigator->inOverview() ? m_navigator->shown().groupAt(point / scale())
                                                 : m_navigator->values().groupToPickAt(point / scale());
    if (!place) {
        return {};
    }
    const NdRange& range = m_scene->recording().plan.passes[place->first].range;
    return "Work-group " + diagram::idText(place->second.value, range.groupCounts(), range.dimensions);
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

void DiagramView::zoomIn() {
    if (m_navigator) {
        zoom(zoomStep, m_navigator->shown().zoomCentre());
    }
}

void DiagramView::zoomOut() {
    if (m_navigator) {
        zoom(1 / zoomStep, m_navigator->shown().zoomCentre());
    }
}

void DiagramView::resetZoom() {
    if (m_navigator) {
        m_navigator->setViewpoint({});
    }
    refresh();
}

void DiagramView::showAllGroups() {
    if (m_navigator) {
        m_navigator->setViewpoint({.inOverview = true});
    }
    refresh();
}

void DiagramView::zoom(double factor, QPointF around) {
    if (const std::optional<diagram::GroupPlace> place = m_navigator->zoom(factor, around);
        place && place != m_requested) {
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
        m_group = group;
        m_navigator->setViewpoint({});
        m_navigator->values().showGroup(group);
        refresh();
        emit focusChanged();
        return;
    }
    m_requested = {pass, group};
    refresh();
    emit groupRequested(pass, group);
}

void DiagramView::follow(GroupIndex group, ItemIndex item) {
    m_item = item;
    const PassIndex pass = m_cursor->position().pass;
    if (group == m_group && m_scene->recording().passes[pass].trace->slotOf(group)) {
        refresh();
    } else {
        pickGroup(pass, group);
    }
}

void DiagramView::moveTrace(int direction) {
    const auto [first, last] = groupsOnShow().value();
    const std::uint32_t count = last.value - first.value + 1;
    pickGroup(m_cursor->position().pass,
              GroupIndex(direction > 0 ? last.value + 1 : first.value - std::min(first.value, count)));
}

void DiagramView::click(QPointF point) {
    if (m_navigator->inOverview()) {
        if (const std::optional<diagram::GroupPlace> place = m_navigator->shown().groupAt(point / scale())) {
            pickGroup(place->first, place->second);
        }
        return;
    }
    if (const std::optional<diagram::Hit> hit = cellAt(point)) {
        pick(*hit);
        return;
    }
    const std::optional<diagram::GroupPlace> place = m_navigator->values().groupToPickAt(point / scale());
    m_item.reset();
    emit backgroundClicked();
    if (place) {
        m_cursor->setFinding({});
        pickGroup(place->first, place->second);
    } else {
        followMoment();
    }
}

void DiagramView::followOwnerOf(const diagram::Hit& hit) {
    const diagram::Value& value = hit.value();
    if (value.isWritten() && value.event) {
        const Event& write = m_scene->recording().passes[hit.flow->pass].trace->events[*value.event];
        m_group = write.group;
        m_item = write.item;
        emit focusChanged();
    } else if (hit.memory().space == Space::Private) {
        m_group = hit.flow->groups[value.owner / hit.flow->groupSize];
        m_item = ItemIndex(value.owner % hit.flow->groupSize);
    }
}

void DiagramView::pick(const diagram::Hit& hit) {
    followOwnerOf(hit);
    emit cellPicked(subjectOf(m_scene->recording(), *hit.flow, hit.index));
    if (!hit.isLegible && hit.flow->pass == m_cursor->position().pass) {
        if (const std::optional<ItemIndex> item = m_navigator->values().closeInOn(hit.place)) {
            m_group = m_scene->focusOf(moment()).group;
            m_item = item;
        }
        refresh();
    } else if (const std::optional<diagram::InputElement> input = inputAt(m_scene->recording(), hit)) {
        m_editor->open(hit.rect.toRect(), themeOf(this).font(15 * diagram::scaleFor(size()), QFont::DemiBold), *input);
    }
}

std::optional<diagram::Hit> DiagramView::markedCell() const {
    if (!m_mark || !m_navigator || m_navigator->inOverview()) {
        return std::nullopt;
    }
    return m_navigator->values().marked();
}

void DiagramView::markCell() {
    if (m_navigator && isVisible()) {
        setFocus();
        setMark(m_navigator->values().nextMark({}));
    }
}

void DiagramView::setMark(std::optional<QPoint> place) {
    m_mark = place;
    if (place) {
        m_glide.stop();
        m_navigator->setViewpoint({.camera = m_navigator->values().camera()});
        m_navigator->values().showPlace(*place);
    }
    refresh();
    if (const std::optional<diagram::Hit> hit = markedCell()) {
        setAccessibleDescription(describeCell(m_scene->recording(), *hit));
    }
}

void DiagramView::dropMark() {
    if (std::exchange(m_mark, std::nullopt)) {
        followMoment();
    }
}

bool DiagramView::steerMark(int key) {
    const std::optional<diagram::Hit> hit = markedCell();
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (isEnter && hit) {
        pick(scaled(*hit));
    } else if (isEnter && !m_bareScale) {
        markCell();
    } else if (hit && key == Qt::Key_Escape) {
        setMark(std::nullopt);
    } else if (hit && arrowDirections.contains(key)) {
        setMark(m_navigator->values().nextMark(arrowDirections.at(key)));
    } else {
        return false;
    }
    return true;
}

void DiagramView::focusOutEvent(QFocusEvent* event) {
    if (!m_editor->hasFocus() && event->reason() != Qt::ActiveWindowFocusReason) {
        dropMark();
    }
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
        m_navigator->shown().drag(directions.at(key) * scrollStep);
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
    m_navigator->shown().drag(notches * scrollStep);
    refresh();
}

void DiagramView::mousePressEvent(QMouseEvent* event) {
    dropMark();
    if (event->button() == Qt::LeftButton) {
        m_pointer = event->position();
    }
}

void DiagramView::mouseMoveEvent(QMouseEvent* event) {
    if (!m_navigator) {
        return;
    }
    if (!m_pointer) {
        const std::optional<diagram::Hit> hit = cellAt(event->position());
        const bool editable = hit && inputAt(m_scene->recording(), *hit);
        setCursor(editable ? Qt::IBeamCursor
                  : hit || m_navigator->inOverview() || m_navigator->values().groupToPickAt(event->position() / scale())
                      ? Qt::PointingHandCursor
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
    m_navigator->shown().drag(distance / scale());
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
