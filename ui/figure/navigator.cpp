#include "ui/figure/navigator.h"

#include "ui/figure/grid/grid_layout.h"
#include "ui/figure/rows/rows_layout.h"
#include "ui/figure/stages/stages_layout.h"

namespace lanescope::diagram {
namespace {

std::unique_ptr<ValueLayout> layOutValues(const Scene& scene, const Moment& moment, const QRectF& area) {
    if (scene.pictureOf(moment) == Picture::Grid) {
        return std::make_unique<GridLayout>(scene, moment, area);
    }
    if (scene.pictureOf(moment) == Picture::Stages) {
        return std::make_unique<StagesLayout>(scene, moment, area);
    }
    return std::make_unique<RowsLayout>(scene, moment, area);
}

} // namespace

Navigator::Navigator(const Scene& scene, const Moment& moment, const QRectF& area)
    : m_scene(scene), m_moment(moment), m_area(area), m_values(layOutValues(scene, moment, area)),
      m_overview(scene, moment, area) {}

bool Navigator::isLarge() const {
    const NdRange& range = m_scene.recording().plan.passes[m_moment.position.pass].range;
    return !m_values->fits() || range.dimensions > 1 ||
           m_scene.flow(m_moment.position.pass).groups.size() < range.groupCount();
}

std::optional<Viewpoint> Navigator::viewpoint() const {
    const Camera camera = shown().camera();
    return m_inOverview || camera.zoom || camera.pan > 0 ? std::optional(Viewpoint{m_inOverview, camera})
                                                         : std::nullopt;
}

void Navigator::setViewpoint(const Viewpoint& viewpoint) {
    m_inOverview = viewpoint.inOverview;
    shown().setCamera(viewpoint.camera);
}

void Navigator::setArea(const QRectF& area) {
    m_area = area;
    m_values->setArea(area);
    m_overview.setArea(area);
}

void Navigator::setMoment(const Moment& moment) {
    const Moment before = std::exchange(m_moment, moment);
    const bool staysAlike = m_scene.pictureOf(moment) == m_values->kind();
    if (staysAlike) {
        m_values->setMoment(moment);
    } else {
        m_values = layOutValues(m_scene, moment, m_area);
    }
    // The other picture of the same pass starts where this one was.
    const bool isSwitched = !staysAlike && moment.position.pass == before.position.pass;
    if (isSwitched) {
        m_values->showGroup(m_scene.focusOf(moment).group);
    }
    m_overview.setMoment(moment);
    if (((isSwitched || moment.finding != before.finding) && m_values->showFinding()) ||
        ((isSwitched || moment.inquiry != before.inquiry) && m_values->showInquiry())) {
        m_inOverview = false;
    }
}

std::optional<GroupPlace> Navigator::zoom(double factor, QPointF around) {
    if (const auto opened = m_inOverview && factor > 1 ? m_overview.groupToOpen(around) : std::nullopt) {
        return opened;
    }
    if (shown().canZoom(factor)) {
        shown().zoom(factor, around);
    } else if (const auto place = !m_inOverview && factor < 1 && isLarge() ? m_values->groupAt(around) : std::nullopt) {
        // The overview opens with the group that was under the pointer still under it.
        m_inOverview = true;
        m_overview.closeInOn(place->second, around);
    }
    return std::nullopt;
}

} // namespace lanescope::diagram
