#include "ui/panels/diagram/diagram_view.h"

#include "ui/figure/layout/navigator.h"
#include "ui/figure/page.h"
#include "ui/kit/theme/widget_theme.h"
#include "ui/model/cursor.h"
#include "ui/panels/diagram/cell_editor.h"
#include "ui/panels/diagram/zoom_bar.h"

namespace lanescope {

using namespace diagram;

namespace {

constexpr int glideMilliseconds = 350;
constexpr int fadeMilliseconds = 200;

} // namespace

DiagramView::DiagramView(Cursor* cursor, QWidget* parent)
    : QWidget(parent), m_cursor(cursor), m_zoomBar(new ZoomBar(this)), m_editor(new CellEditor(this)) {
    setAccessibleName("Data-flow diagram");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);

    m_glide.setDuration(glideMilliseconds);
    m_glide.setEasingCurve(QEasingCurve::OutCubic);
    m_glide.setEndValue(0.0);
    connect(&m_glide, &QVariantAnimation::valueChanged, this, [this](const QVariant& scroll) {
        if (m_glide.state() != QAbstractAnimation::Running) {
            return;
        }
        m_navigator->setScroll(scroll.toDouble());
        refresh();
    });
    m_fade.setDuration(fadeMilliseconds);
    m_fade.setStartValue(1.0);
    m_fade.setEndValue(0.0);
    connect(&m_fade, &QVariantAnimation::valueChanged, this, qOverload<>(&QWidget::update));

    connect(cursor, &Cursor::recordingChanged, this, &DiagramView::followRecording);
    connect(cursor, &Cursor::positionChanged, this, &DiagramView::followPosition);
    connect(cursor, &Cursor::findingChanged, this, &DiagramView::followFinding);
    connect(cursor, &Cursor::costViewChanged, this, &DiagramView::refresh);
    connect(cursor, &Cursor::phaseChanged, this, qOverload<>(&QWidget::update));
    connect(m_editor, &CellEditor::accepted, this, &DiagramView::inputEdited);
    connect(m_zoomBar, &ZoomBar::zoomInClicked, this, &DiagramView::zoomIn);
    connect(m_zoomBar, &ZoomBar::zoomOutClicked, this, &DiagramView::zoomOut);
    connect(m_zoomBar, &ZoomBar::earlierGroupsClicked, this, [this] { moveTrace(-1); });
    connect(m_zoomBar, &ZoomBar::laterGroupsClicked, this, [this] { moveTrace(1); });
    connect(m_zoomBar, &ZoomBar::overviewClicked, this,
            [this] { m_navigator->inOverview() ? resetZoom() : showAllGroups(); });
    followTheme(this, [this](const Theme&) { fitToSize(); });
    followRecording();
}

DiagramView::~DiagramView() = default;

std::any DiagramView::prepare(const std::shared_ptr<const Recording>& recording, const std::any& earlier) {
    Figures figures(recording);
    figures.buildAll(std::any_cast<Figures>(&earlier));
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
    return m_bareScale.value_or(scaleFor(size())) * themeOf(this).textScale;
}

Page DiagramView::page() const {
    Page page(size(), scale());
    if (m_bareScale) {
        page.picture.setTop(page.heading.top());
    }
    return page;
}

Moment DiagramView::moment() const {
    if (m_withheld) {
        return {
            .position = m_cursor->position(), .phase = 0, .cost = {m_cursor->costView().hardware}, .withheld = true};
    }
    Moment now{m_cursor->position(), m_cursor->phase(), m_cursor->finding(), m_cursor->costView()};
    now.inquiry = m_inquiry;
    return now;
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
        const auto* prepared = std::any_cast<Figures>(&m_cursor->preparation());
        m_scene = std::make_unique<Scene>(prepared != nullptr ? *prepared : Figures(m_cursor->recording()));
    }
    if (m_cursor->hasPasses()) {
        m_navigator = std::make_unique<Navigator>(*m_scene, m_cursor->position(), page().picture);
    }
    const auto requested = std::exchange(m_requested, std::nullopt);
    if (m_navigator && requested && requested->first == m_cursor->position().pass) {
        m_navigator->showGroup(requested->second);
    }
    refresh();
}

void DiagramView::followPosition() {
    m_glide.stop();
    if (m_navigator) {
        m_navigator->setPosition(m_cursor->position());
        const double scroll = m_navigator->picture().camera.scroll;
        // A long way is quicker to jump than to watch.
        if (!isVisible() || std::abs(scroll) < 1 || std::abs(scroll) > 2 * height()) {
            m_navigator->setScroll(0);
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

void DiagramView::followFinding() {
    const std::optional<std::size_t> index = m_cursor->finding();
    if (m_navigator && index) {
        const Finding& finding = m_scene->recording().findings[*index];
        const Trace& trace = *m_scene->recording().passes[m_cursor->position().pass].trace;
        const Figure& figure = *m_navigator->picture().current.figure;
        const bool here = finding.pass == figure.pass && !finding.witnesses.empty();
        if (const auto event = here ? locate(trace, finding.witnesses.front()) : std::nullopt) {
            const std::optional<Spot> spot = figure.spotOf(*event, trace.events[*event].step);
            if (spot) {
                m_navigator->showColumn(figure.cells[spot->cell].column);
            } else {
                m_navigator->showGroup(trace.events[*event].group);
            }
        }
    }
    refresh();
}

void DiagramView::setInquiry(std::shared_ptr<const Inquiry> inquiry) {
    m_inquiry = std::move(inquiry);
    // Not refresh(): the click that asked may also have opened the editor on an input cell.
    m_stillIsCurrent = false;
    update();
    if (!m_inquiry || !m_navigator) {
        return;
    }
    const PictureLayout& picture = m_navigator->picture();
    const std::optional<int> column = m_scene->lighting(m_inquiry, picture.current.figure->pass).focus();
    const double x = picture.current.columns.centreOf(column.value_or(0));
    if (column && (m_navigator->inOverview() || x < picture.plot.left() || x > picture.plot.right())) {
        m_navigator->showColumn(*column);
        refresh();
    }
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
    m_stillIsCurrent = false;
    m_editor->hide();
    updateZoomBar();
    update();
}

void DiagramView::updateZoomBar() {
    m_zoomBar->setVisible(m_navigator && !m_bareScale && (m_navigator->isLarge() || m_navigator->inOverview()));
    if (!m_navigator || m_zoomBar->isHidden()) {
        return;
    }
    const Figure& figure = *m_navigator->picture().current.figure;
    const std::size_t groups = m_scene->recording().plan.passes[figure.pass].range.groupCount();
    const bool inOverview = m_navigator->inOverview();
    m_zoomBar->setState({.inOverview = inOverview,
                         .canZoomIn = m_navigator->canZoomIn(),
                         .canZoomOut = !inOverview || m_navigator->overview().lens.zoom > 1,
                         .hasEarlierGroups = !figure.groups.empty() && figure.groups.front().value > 0,
                         .hasLaterGroups = !figure.groups.empty() && figure.groups.back().value + 1 < groups});
    const QPoint corner = (page().heading.bottomRight() * scale()).toPoint();
    m_zoomBar->move(corner - QPoint(m_zoomBar->width(), m_zoomBar->height() + 2));
}

void DiagramView::paintStill() {
    const bool isOverview = m_navigator && m_navigator->inOverview();
    if (std::exchange(m_stillIsOverview, isOverview) != isOverview) {
        m_fading = m_still;
        m_fade.start();
    }
    if (const QSize pixels = size() * devicePixelRatio(); m_still.size() != pixels) {
        m_still = QPixmap(pixels);
    }
    m_still.setDevicePixelRatio(devicePixelRatio());
    m_still.fill(Qt::transparent);

    QPainter painter(&m_still);
    const Theme theme = unscaled(themeOf(this));
    const Brush brush{painter, theme};
    page().prepare(painter);
    Heading heading = headingOf(*m_scene, m_cursor->timeline(), moment());
    if (!markedCell()) {
        setAccessibleDescription(m_withheld ? QString() : heading.caption + ". " + heading.detail);
    }
    if (isOverview) {
        heading.detail = "Each tile is a work-group; the outlined ones are traced. Click one, or zoom in on it.";
    }
    if (!m_bareScale) {
        paintHeading(brush, page().heading, heading, m_zoomBar->isHidden() ? 0 : m_zoomBar->width() / scale() + 8);
    }
    if (isOverview) {
        paintOverview(brush, *m_scene, m_navigator->overview(), m_cursor->position().pass, m_requested);
    } else if (m_navigator) {
        paintStillPicture(brush, *m_scene, m_navigator->picture(), moment());
    }
}

void DiagramView::paintEvent(QPaintEvent* /*event*/) {
    if (!m_scene) {
        return;
    }
    if (!std::exchange(m_stillIsCurrent, true) || m_still.devicePixelRatio() != devicePixelRatio()) {
        paintStill();
    }
    QPainter painter(this);
    if (m_fade.state() == QAbstractAnimation::Running) {
        painter.setOpacity(m_fade.currentValue().toDouble());
        painter.drawPixmap(0, 0, m_fading);
        painter.setOpacity(1 - painter.opacity());
    }
    painter.drawPixmap(0, 0, m_still);
    if (!m_navigator || m_navigator->inOverview()) {
        return;
    }
    const Theme theme = unscaled(themeOf(this));
    page().prepare(painter);
    paintMovingPicture({painter, theme}, *m_scene, m_navigator->picture(), moment());
    if (const std::optional<Hit> hit = markedCell()) {
        painter.setClipRect(m_navigator->picture().plot);
        Brush{painter, theme}.box(hit->rect.adjusted(-4, -4, 4, 4), 8, Qt::NoBrush, dashedPen(theme.text, 2));
    }
}

} // namespace lanescope
