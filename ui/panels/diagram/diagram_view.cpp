#include "ui/panels/diagram/diagram_view.h"

#include "ui/figure/display/painting.h"
#include "ui/figure/grid/grid_layout.h"
#include "ui/figure/navigator.h"
#include "ui/figure/page.h"
#include "ui/kit/theme/widget_theme.h"
#include "ui/model/cursor.h"
#include "ui/panels/diagram/cell_editor.h"
#include "ui/panels/diagram/zoom_bar.h"

#include <QPainter>

namespace lanescope {

namespace {

constexpr int glideMilliseconds = 350;
constexpr int fadeMilliseconds = 200;

void scrollTo(diagram::Layout& layout, double scroll) {
    layout.setCamera({layout.camera().zoom, layout.camera().pan, scroll});
}

} // namespace

DiagramView::DiagramView(Cursor* cursor, QWidget* parent)
    : QWidget(parent), m_cursor(cursor), m_zoomBar(new diagram::ZoomBar(this)),
      m_editor(new diagram::CellEditor(this)) {
    setAccessibleName("Data-flow diagram");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    // Each frame of an animation would otherwise paint the window's and the card's background first.
    setAttribute(Qt::WA_OpaquePaintEvent);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);

    m_glide.setDuration(glideMilliseconds);
    m_glide.setEasingCurve(QEasingCurve::OutCubic);
    m_glide.setEndValue(0.0);
    connect(&m_glide, &QVariantAnimation::valueChanged, this, [this](const QVariant& scroll) {
        if (m_glide.state() != QAbstractAnimation::Running) {
            return;
        }
        scrollTo(m_navigator->values(), scroll.toDouble());
        refresh();
    });
    m_fade.setDuration(fadeMilliseconds);
    m_fade.setStartValue(1.0);
    m_fade.setEndValue(0.0);
    connect(&m_fade, &QVariantAnimation::valueChanged, this, qOverload<>(&QWidget::update));

    connect(cursor, &Cursor::recordingChanged, this, &DiagramView::followRecording);
    connect(cursor, &Cursor::positionChanged, this, &DiagramView::followPosition);
    connect(cursor, &Cursor::findingChanged, this, &DiagramView::refresh);
    connect(cursor, &Cursor::costViewChanged, this, &DiagramView::refresh);
    connect(cursor, &Cursor::pictureChanged, this, [this] {
        m_glide.stop();
        m_mark.reset();
        refresh();
    });
    connect(cursor, &Cursor::phaseChanged, this, qOverload<>(&QWidget::update));
    connect(m_editor, &diagram::CellEditor::accepted, this, &DiagramView::inputEdited);
    connect(m_zoomBar, &diagram::ZoomBar::zoomInClicked, this, &DiagramView::zoomIn);
    connect(m_zoomBar, &diagram::ZoomBar::zoomOutClicked, this, &DiagramView::zoomOut);
    connect(m_zoomBar, &diagram::ZoomBar::earlierGroupsClicked, this, [this] { moveTrace(-1); });
    connect(m_zoomBar, &diagram::ZoomBar::laterGroupsClicked, this, [this] { moveTrace(1); });
    connect(m_zoomBar, &diagram::ZoomBar::overviewClicked, this,
            [this] { m_navigator->inOverview() ? resetZoom() : showAllGroups(); });
    followTheme(this, [this](const Theme&) { fitToSize(); });
    followRecording();
}

DiagramView::~DiagramView() = default;

std::any DiagramView::prepare(const std::shared_ptr<const Recording>& recording, const std::any& earlier) {
    diagram::Figures figures(recording);
    figures.buildAll(std::any_cast<diagram::Figures>(&earlier));
    return figures;
}

void DiagramView::setBareScale(double scale) {
    m_bareScale = scale;
    fitToSize();
}

void DiagramView::setWithheld(bool withheld) {
    m_withheld = withheld;
    setAttribute(Qt::WA_TransparentForMouseEvents, withheld);
    refresh();
}

double DiagramView::scale() const {
    return m_bareScale.value_or(diagram::scaleFor(size())) * themeOf(this).textScale;
}

diagram::Page DiagramView::page() const {
    return m_bareScale ? diagram::Page::bare(size(), scale()) : diagram::Page(size(), scale());
}

diagram::Moment DiagramView::moment() const {
    diagram::Moment now{m_cursor->position(), m_cursor->finding(), m_cursor->costView(), m_inquiry, false, m_mark,
                        m_requested};
    if (m_withheld) {
        now = {.position = m_cursor->position(), .cost = m_cursor->costView(), .withheld = true};
    }
    now.picture = m_cursor->picture();
    now.firstStep = m_cursor->timeline().firstStepAt(now.position);
    now.focus = m_group ? std::optional(diagram::Focus{*m_group, m_item}) : std::nullopt;
    return now;
}

bool DiagramView::showsGrid() const {
    return m_navigator && m_navigator->values().kind() == Picture::Grid;
}

std::optional<std::pair<GroupIndex, GroupIndex>> DiagramView::groupsOnShow() const {
    if (showsGrid()) {
        const GroupIndex group = m_scene->focusOf(moment()).group;
        return std::pair(group, group);
    }
    const std::vector<GroupIndex>& traced = m_scene->flow(m_cursor->position().pass).groups;
    return traced.empty() ? std::nullopt : std::optional(std::pair(traced.front(), traced.back()));
}

void DiagramView::switchPicture() {
    if (!m_navigator) {
        return;
    }
    // The grid takes a group that the rows have in sight.
    const diagram::ValueLayout& layout = m_navigator->values();
    const auto left = layout.groupAt(layout.plot().topLeft());
    const auto right = layout.groupAt(layout.plot().topRight());
    if (const GroupIndex group = m_scene->focusOf(moment()).group;
        left && right && (group < left->second || group > right->second)) {
        m_group = layout.groupAt(layout.plot().center()).value().second;
    }
    m_navigator->setViewpoint({});
    m_cursor->setPicture(showsGrid() ? Picture::Rows : Picture::Grid);
}

void DiagramView::followRecording() {
    if (m_scene && &m_scene->recording() == m_cursor->recording().get()) {
        return;
    }
    m_glide.stop();
    m_navigator.reset();
    m_inquiry.reset();
    m_scene.reset();
    if (m_cursor->recording()) {
        const auto* prepared = std::any_cast<diagram::Figures>(&m_cursor->preparation());
        m_scene =
            std::make_unique<diagram::Scene>(prepared != nullptr ? *prepared : diagram::Figures(m_cursor->recording()));
    }
    const auto requested = std::exchange(m_requested, std::nullopt);
    if (requested) {
        m_group = requested->second;
    }
    if (m_cursor->hasPasses()) {
        if (const std::string& title = m_scene->recording().plan.title; std::exchange(m_focused, title) != title) {
            m_group.reset();
            m_item.reset();
        }
        // A finding that comes with the recording is brought into sight as a new one.
        m_navigator = std::make_unique<diagram::Navigator>(
            *m_scene,
            diagram::Moment{.position = m_cursor->position(), .picture = m_cursor->picture(), .focus = moment().focus},
            page().picture);
    }
    if (m_navigator && requested && requested->first == m_cursor->position().pass) {
        m_navigator->values().showGroup(requested->second);
    }
    refresh();
}

void DiagramView::followPosition() {
    m_glide.stop();
    followMoment();
    if (m_navigator && !showsGrid()) {
        const double scroll = m_navigator->values().camera().scroll;
        // A long way is quicker to jump than to watch.
        if (!isVisible() || std::abs(scroll) < 1 || std::abs(scroll) > 2 * height()) {
            scrollTo(m_navigator->values(), 0);
        } else {
            m_glide.setStartValue(scroll);
            m_glide.start();
        }
    }
    if (!markedCell()) {
        m_mark.reset();
    }
    refresh();
}

void DiagramView::setInquiry(std::shared_ptr<const Inquiry> inquiry) {
    m_inquiry = std::move(inquiry);
    // The click that asked may also have opened the editor on an input cell.
    followMoment();
}

void DiagramView::fitToSize() {
    if (m_navigator) {
        m_navigator->setArea(page().picture);
    }
    refresh();
}

void DiagramView::resizeEvent(QResizeEvent* /*event*/) {
    fitToSize();
}

void DiagramView::refresh() {
    m_editor->hide();
    followMoment();
}

void DiagramView::followMoment() {
    // Others may hear of a new recording first, and call here.
    std::optional<WorkItem> followed;
    if (m_navigator && &m_scene->recording() == m_cursor->recording().get()) {
        m_navigator->setMoment(moment());
        updateZoomBar();
        if (const auto* grid = dynamic_cast<const diagram::GridLayout*>(&m_navigator->values())) {
            followed = {m_cursor->position().pass, m_scene->focusOf(moment()).group, grid->tableau().item};
        }
    } else {
        m_zoomBar->hide();
    }
    m_list.reset();
    update();
    emit itemFollowed(followed);
}

void DiagramView::updateZoomBar() {
    m_zoomBar->setVisible(!m_bareScale && (m_navigator->isLarge() || m_navigator->inOverview()));
    if (m_zoomBar->isHidden()) {
        return;
    }
    const auto shown = groupsOnShow();
    const std::size_t groups = m_scene->recording().plan.passes[m_cursor->position().pass].range.groupCount();
    const bool inOverview = m_navigator->inOverview();
    m_zoomBar->setState({.inOverview = inOverview,
                         .canZoomIn = m_navigator->shown().canZoom(2),
                         .canZoomOut = !inOverview || m_navigator->shown().canZoom(0.5),
                         .hasEarlierGroups = shown && shown->first.value > 0,
                         .hasLaterGroups = shown && shown->second.value + 1 < groups,
                         .language = m_scene->recording().program->language});
    const QPoint corner = (page().heading.bottomRight() * scale()).toPoint();
    m_zoomBar->move(corner - QPoint(m_zoomBar->width(), m_zoomBar->height() + 2));
}

void DiagramView::redraw() {
    const bool isOverview = m_navigator && m_navigator->inOverview();
    if (std::exchange(m_stillIsOverview, isOverview) != isOverview) {
        m_fading = m_still;
        m_fade.start();
    }
    if (const QSize pixels = size() * devicePixelRatio(); m_still.size() != pixels) {
        m_still = QPixmap(pixels);
    }
    m_still.setDevicePixelRatio(devicePixelRatio());
    m_still.fill(themeOf(this).card);

    diagram::Heading heading = headingOf(*m_scene, m_cursor->timeline(), moment());
    if (!markedCell()) {
        setAccessibleDescription(m_withheld ? QString() : heading.caption + ". " + heading.detail);
    }
    if (isOverview) {
        heading.detail = "Each tile is a work-group; the outlined ones are traced. Click one, or zoom in on it.";
    }
    if (!isOverview && showsGrid() && !m_cursor->position().step && !heading.isProblem) {
        if (!m_navigator->viewpoint() && m_navigator->values().canZoom(0.5)) {
            heading.detail += " · zoom out for the whole work-group";
        }
        if (m_scene->recording().plan.passes[m_cursor->position().pass].range.groupCount() > 1) {
            heading.detail += " · click in an image or a result for another work-group";
        }
    }
    heading.reserved = m_zoomBar->isHidden() ? 0 : m_zoomBar->width() / scale() + 8;
    m_list = std::make_unique<diagram::DisplayList>(page().draw(m_bareScale ? std::nullopt : std::optional(heading),
                                                                m_navigator ? &m_navigator->shown() : nullptr));
    QPainter painter(&m_still);
    paint(painter, *m_list, themeOf(this), 0, diagram::Layers::Still);
}

void DiagramView::paintEvent(QPaintEvent* /*event*/) {
    if (!m_scene) {
        QPainter(this).fillRect(rect(), themeOf(this).card);
        return;
    }
    if (!m_list || m_still.devicePixelRatio() != devicePixelRatio()) {
        redraw();
    }
    QPainter painter(this);
    if (m_fade.state() == QAbstractAnimation::Running) {
        painter.fillRect(rect(), themeOf(this).card);
        painter.drawPixmap(0, 0, m_fading);
        painter.setOpacity(1 - m_fade.currentValue().toDouble());
    }
    painter.drawPixmap(0, 0, m_still);
    paint(painter, *m_list, themeOf(this), m_withheld ? 0 : m_cursor->phase(), diagram::Layers::Moving);
}

} // namespace lanescope
