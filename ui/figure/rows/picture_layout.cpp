#include "ui/figure/rows/picture_layout.h"

#include "ui/figure/marks/lanes.h"

#include <algorithm>
#include <cmath>

namespace lanescope::diagram {
namespace {

/// For a short pass, which shares the view with its neighbours.
constexpr double comfortableRowPitch = 76;
constexpr double stripRowPitch = 34;
constexpr double bundledRowPitch = 46;
/// A pass that has to scroll anyway need not be cramped.
constexpr double scrollingRowBonus = 8;
/// A frame of up to this many columns is scrolled sideways rather than drawn without its values.
constexpr int mostColumnsScrolled = 48;
/// Room under the last pass for a word on those that never ran.
constexpr double unrunHeight = 44;

double labelWidthFor(double width) {
    return std::clamp(0.125 * width, 92.0, 128.0);
}

/// The row that the step works on, then those of the steps that a finding is about.
std::vector<RowIndex> focusRows(const Scene& scene, const Figure& figure, const Moment& moment) {
    const PassIndex pass = figure.flow.pass;
    const bool inPass = pass == moment.position.pass && moment.position.step;
    std::vector<RowIndex> rows{inPass ? figure.actions[*moment.position.step].row : RowIndex()};
    for (const EventIndex event : scene.witnesses(moment, pass)) {
        rows.push_back(figure.actions[scene.recording().passes[pass].trace->events[event].step].row);
    }
    return rows;
}

double ownPitch(const Figure& figure, double width) {
    const double legible = legiblePitch(figure);
    const double whole = fittingPitch(figure, width);
    if (whole >= legible) {
        return std::min(whole, std::max(highestColumnPitch, 11.0 * figure.longestText + 24));
    }
    // Shared rows tie the frames together, and part of such a picture would mislead.
    const bool tied =
        std::ranges::any_of(figure.bands, [](const Band& band) { return band.kind == Band::Kind::Shared; });
    if (figure.columns <= mostColumnsScrolled && tied) {
        return legible;
    }
    int frames = static_cast<int>(figure.flow.groups.size());
    while (frames > 1 && fittingPitch(figure, width, frames) < legible) {
        --frames;
    }
    const double pitch = frames == 0 ? legible : fittingPitch(figure, width, frames);
    return figure.frameColumns <= mostColumnsScrolled ? std::max(pitch, legible) : pitch;
}

/// Several such passes are in sight together.
bool isShort(const Figure& figure) {
    return figure.rows.size() <= 3;
}

/// Short passes keep the columns of the first where they can, so that a run reads as one figure.
double restingPitch(const Scene& scene, const Figure& figure, double width) {
    const double own = ownPitch(figure, width);
    if (figure.flow.pass.value == 0 || !isShort(figure) ||
        scene.recording().plan.passes.front().range.itemCount() > 4 * mostColumnsScrolled) {
        return own;
    }
    return std::min(own, std::max(ownPitch(scene.figure(PassIndex(0)), width), 1.5 * legiblePitch(figure)));
}

/// Better to let the kernel boundary slip out of sight than one of the rows.
double heightToHold(const Figure& figure, const Rows& rows) {
    return rows.height - (figure.flow.pass.value > 0 ? boundaryHeight : 0);
}

/// For a pass that does not fit at the `lowest` pitch. With its rows closer it may, or else what is inside its frames.
double crowdedPitch(const Figure& figure, double lowest, double height) {
    if (lowest != lowestRowPitch) {
        return lowest + scrollingRowBonus;
    }
    // Edges that run side by side would smear, and that is too high a price for the input and the output.
    bool hasBundles = false;
    for (RowIndex row = figure.firstFramedRow; row < figure.endFramedRow; ++row) {
        hasBundles |= figure.rows[row].bundle >= 3;
    }
    for (int less = 1; lowest - less >= (hasBundles ? bundledRowPitch : tightestRowPitch); ++less) {
        if (heightToHold(figure, Rows(figure, lowest - less)) <= height) {
            return lowest - less;
        }
    }
    for (int less = 0; lowest + scrollingRowBonus - less >= tightestRowPitch; ++less) {
        const double pitch = lowest + scrollingRowBonus - less;
        if (const auto [top, bottom] = Rows(figure, pitch).framedSpan(figure); bottom - top <= height) {
            return pitch;
        }
    }
    return lowest + scrollingRowBonus;
}

Rows fitRows(const Figure& figure, const Columns& columns, std::span<const RowIndex> focus, double height, bool alone) {
    // Strips need less height than values do. The change is gradual, so that zooming makes no jump.
    const double detail = std::clamp(2 * columns.pitch / legiblePitch(std::min(figure.longestText, 2)) - 1, 0.0, 1.0);
    const double lowest = std::lerp(stripRowPitch, lowestRowPitch, detail);
    // Measured with the folds at rest, so that rows keep their size while a loop plays.
    const auto heightAt = [&](double pitch) { return Rows(figure, pitch).height; };
    if (heightToHold(figure, Rows(figure, lowest)) > height) {
        return {figure, crowdedPitch(figure, lowest, height), focus};
    }
    double pitch = !alone && heightAt(highestRowPitch) < 0.75 * height ? comfortableRowPitch : highestRowPitch;
    while (pitch > lowest && heightAt(pitch) > height) {
        pitch = std::max(pitch - 2, lowest);
    }
    return {figure, pitch, focus};
}

class Stacker {
public:
    Stacker(const Scene& scene, const Moment& moment, const QRectF& plot)
        : m_scene(scene), m_moment(moment), m_plot(plot), m_count(scene.recording().passes.size()) {}

    [[nodiscard]] PassLayout layOut(std::size_t pass, std::optional<double> pitch = std::nullopt) const {
        const Figure& figure = m_scene.figure(PassIndex(pass));
        Columns columns(figure, pitch.value_or(restingPitch(m_scene, figure, m_plot.width())), m_plot.left());
        if (!isShort(figure) || m_count == 1) {
            columns.left += std::max(0.0, (m_plot.width() - columns.width()) / 2);
        }
        return {.figure = &figure,
                .columns = columns,
                .rows = fitRows(figure, columns, focusRows(m_scene, figure, m_moment), m_plot.height(), m_count == 1),
                .viewWidth = m_plot.width()};
    }

    /// The height of the passes before the current one, or at least `enough` of it.
    [[nodiscard]] double heightAbove(double enough) const {
        double height = 0;
        for (std::size_t pass = m_moment.position.pass.value; pass > 0 && height < enough; --pass) {
            height += layOut(pass - 1).rows.height;
        }
        return height;
    }

    [[nodiscard]] double heightBelow(double enough) const {
        double height = m_count < m_scene.recording().plan.passes.size() ? unrunHeight : 0;
        for (std::size_t pass = m_moment.position.pass.value + 1; pass < m_count && height < enough; ++pass) {
            height += layOut(pass).rows.height;
        }
        return height;
    }

    /// How far below the top of the view the current pass starts.
    [[nodiscard]] double restingOffset(const PassLayout& current) const {
        const double spare = m_plot.height() - current.rows.height;
        if (spare >= 0) {
            return std::min(heightAbove(spare), spare);
        }
        // Too tall to fit: keep the current row low in the view, with the rows that feed it above.
        if (current.rows.places.empty()) {
            return 0;
        }
        if (heightToHold(*current.figure, current.rows) <= m_plot.height()) {
            return spare;
        }
        const double row = current.rows.places[focusRows(m_scene, *current.figure, m_moment).front()].top;
        const double offset = m_plot.height() - current.rows.cellHeight - 1.2 * lowestRowPitch - row;
        const auto [top, bottom] = current.rows.framedSpan(*current.figure);
        const bool keepsFramed = bottom - top <= m_plot.height() && row < bottom;
        return std::clamp(keepsFramed ? std::max(offset, -top) : offset, spare, 0.0);
    }

    [[nodiscard]] double clampOffset(const PassLayout& current, double offset) const {
        const double spare = m_plot.height() - current.rows.height;
        const double lowest = spare - heightBelow(spare - offset);
        return std::min(std::max(offset, lowest), heightAbove(std::max(offset, lowest)));
    }

    void stack(PictureLayout& layout) const {
        double top = layout.current.top;
        for (std::size_t pass = m_moment.position.pass.value; pass > 0 && top > m_plot.top(); --pass) {
            PassLayout& above = *layout.passes.insert(layout.passes.begin(), layOut(pass - 1));
            above.top = top -= above.rows.height;
        }
        layout.passes.push_back(layout.current);
        top = layout.current.top + layout.current.rows.height;
        std::size_t pass = m_moment.position.pass.value + 1;
        // A sliver of the next pass would only be clutter.
        for (; pass < m_count && top + boundaryHeight < m_plot.bottom(); ++pass) {
            layout.passes.push_back(layOut(pass));
            layout.passes.back().top = std::exchange(top, top + layout.passes.back().rows.height);
        }
        if (pass == m_count) {
            layout.end = top;
        }
    }

private:
    const Scene& m_scene;
    const Moment& m_moment;
    QRectF m_plot;
    std::size_t m_count;
};

} // namespace

bool PictureLayout::holdsHeight() const {
    return heightToHold(*current.figure, current.rows) <= plot.height();
}

bool PictureLayout::holdsWidth() const {
    return current.columns.legible && current.columns.width() <= plot.width() + 0.5;
}

PictureLayout layOutPicture(const Scene& scene, const Moment& moment, const QRectF& area, Camera camera) {
    PictureLayout layout{.area = area};
    if (hasRoomForWarps(moment.cost, area)) {
        layout.area.setBottom(area.bottom() - warpStripHeight);
        layout.strip = QRectF(layout.area.bottomLeft(), area.bottomRight());
    }
    layout.plot = layout.area.adjusted(labelWidthFor(area.width()), 0, 0, 0);
    const Stacker stacker(scene, moment, layout.plot);
    PassLayout& current = layout.current = stacker.layOut(moment.position.pass.value, camera.zoom);

    const double width = current.columns.width();
    camera.pan = std::clamp(camera.pan, 0.0, std::max(0.0, 1 - layout.plot.width() / width));
    current.columns.left -= camera.pan * width;

    const double resting = stacker.restingOffset(current);
    const double offset = stacker.clampOffset(current, resting - camera.scroll);
    camera.scroll = resting - offset;
    current.top = area.top() + offset;
    layout.camera = camera;
    stacker.stack(layout);
    return layout;
}

QSizeF naturalSize(const Scene& scene, const Moment& moment, PassIndex first, PassIndex last) {
    constexpr double narrowest = 760;
    constexpr double widest = 2400;
    QSizeF size(narrowest, showsWarps(moment.cost) ? 4 + warpStripHeight : 4);
    for (PassIndex pass = first; pass <= last; ++pass) {
        const Figure& figure = scene.figure(pass);
        const double width = Columns(figure, std::max(50.0, 1.4 * legiblePitch(figure)), 0).width();
        size.setWidth(std::max(size.width(), std::min(width + labelWidthFor(widest), widest)));
        size.rheight() += Rows(figure, highestRowPitch, focusRows(scene, figure, moment)).height;
    }
    return size;
}

StepIndex firstStepToCome(PassIndex pass, Position position) {
    if (pass != position.pass) {
        return pass < position.pass ? afterAllSteps : StepIndex();
    }
    return position.step ? StepIndex(position.step->value + 1) : StepIndex();
}

} // namespace lanescope::diagram
