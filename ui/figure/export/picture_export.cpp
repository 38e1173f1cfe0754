#include "ui/figure/export/picture_export.h"

#include "ui/figure/page.h"

#include <algorithm>

namespace lanescope {

using namespace diagram;

namespace {

constexpr double tallestFigure = 3000;

class Exporter {
public:
    explicit Exporter(const PictureExport& request) : m_request(request), m_scene(request.recording) {}

    /// It holds on to the exporter.
    [[nodiscard]] Reel reel(bool plays) const {
        const QString title = QString::fromStdString(m_scene.recording().plan.title);
        if (!plays) {
            return {title, 1, [this](std::size_t) { return drawFigure(); }};
        }
        const std::vector<Moment> steps = moments();
        return {title, steps.size(), [this, steps](std::size_t step) { return drawStep(steps[step]); }};
    }

private:
    [[nodiscard]] Moment momentAt(Position position) const {
        return {.position = position,
                .cost = m_request.cost.value_or(costViewOf(m_request.recording->plan.staging)),
                .picture = m_request.picture,
                .focus = m_request.focus,
                .firstStep = m_request.timeline.firstStepAt(position)};
    }

    [[nodiscard]] Moment figureMoment() const {
        const std::vector<Position>& stops = m_request.timeline.stops();
        Moment moment = m_request.moment.value_or(momentAt(stops.empty() ? Position() : stops.back()));
        moment.firstStep = m_request.timeline.firstStepAt(moment.position);
        return moment;
    }

    [[nodiscard]] std::vector<Moment> moments() const {
        std::vector<Position> stops = m_request.timeline.stops();
        if (m_request.moment || stops.empty()) {
            return {figureMoment()};
        }
        std::erase_if(stops,
                      [this](Position stop) { return stop < m_request.first || stop > m_request.last.value_or(stop); });
        std::vector<Moment> all;
        all.reserve(stops.size());
        for (const Position position : stops) {
            all.push_back(momentAt(position));
        }
        return all;
    }

    [[nodiscard]] DisplayList draw(const Page& page, const Moment& moment,
                                   const std::optional<Viewpoint>& viewpoint = {}) const {
        const Heading heading = headingOf(m_scene, m_request.timeline, moment);
        if (m_scene.recording().passes.empty()) {
            return page.draw(heading, nullptr);
        }
        Navigator navigator(m_scene, moment, page.picture);
        if (viewpoint) {
            navigator.setViewpoint(*viewpoint);
        }
        return page.draw(heading, &navigator.shown());
    }

    [[nodiscard]] Shot drawFigure() const {
        const Moment moment = figureMoment();
        if (const std::optional<ExportView>& view = m_request.view) {
            return {view->size.toSize(), {{draw(Page(view->size, 1), moment, view->viewpoint)}}};
        }
        const Page slide(slideSize, 1);
        if (m_scene.recording().passes.empty()) {
            return {{slideSize.width(), 80}, {{draw(slide, moment)}}};
        }
        const double tallest = tallestFigure - pictureMargins.top() - pictureMargins.bottom();
        const auto [area, filled] = Navigator(m_scene, moment, slide.picture).values().wholeSize(tallest);
        return {QSizeF(area.width(), filled).grownBy(pictureMargins).toSize(),
                {{draw(Page(area.grownBy(pictureMargins), 1), moment)}}};
    }

    [[nodiscard]] Shot drawStep(const Moment& moment) const {
        return {slideSize, {{.list = draw(Page(slideSize, 1), moment), .slowness = slownessOf(m_scene, moment)}}};
    }

    const PictureExport& m_request;
    Scene m_scene;
};

} // namespace

double slownessOf(const Scene& scene, const Moment& moment) {
    return moment.position.step ? scene.costMarks(moment.position, moment.cost).turns.slowness() : 0;
}

void exportPicture(const std::filesystem::path& path, const PictureExport& request, const Supervision& supervision) {
    const Exporter exporter(request);
    saveReel(path, exporter.reel(pictureFormatOf(path) == PictureFormat::Gif), request.theme, supervision);
}

} // namespace lanescope
