#pragma once

#include "ui/figure/display/brush.h"
#include "ui/figure/scene.h"

#include <functional>

namespace lanescope::diagram {

/// By this phase of a step, what it writes has reached its place.
inline constexpr double arrivalPhase = 0.85;

/// How the user has moved a picture from where it comes to rest by itself. Each layout has its own units.
struct Camera {
    std::optional<double> zoom;
    /// To the right, and downwards.
    double pan = 0;
    double scroll = 0;

    bool operator==(const Camera&) const = default;
};

/// One way to turn a moment of a scene into a display list. Lengths are in pixels at scale 1.
class Layout {
public:
    /// The scene must have the moment's pass, and outlive the layout.
    Layout(const Scene& scene, Moment moment, const QRectF& area)
        : m_scene(scene), m_moment(std::move(moment)), m_area(area) {}
    virtual ~Layout() = default;

    void setArea(const QRectF& area) {
        m_area = area;
        setCamera(camera());
    }
    virtual void setMoment(const Moment& moment) = 0;
    [[nodiscard]] virtual Camera camera() const = 0;
    /// Holds it within the picture.
    virtual void setCamera(Camera camera) = 0;

    virtual void draw(const Brush& brush) const = 0;
    [[nodiscard]] virtual std::optional<GroupPlace> groupAt(QPointF point) const = 0;

    [[nodiscard]] virtual bool canZoom(double factor) const = 0;
    virtual void zoom(double factor, QPointF around) = 0;
    /// What keys zoom on.
    [[nodiscard]] virtual QPointF zoomCentre() const = 0;
    virtual void drag(QPointF distance) = 0;

protected:
    const Scene& m_scene;
    Moment m_moment;
    QRectF m_area;
};

/// A value where a layout shows it. It is valid as long as the scene.
struct Hit {
    const DataFlow* flow = nullptr;
    ValueIndex index;
    QRectF rect;
    /// As in Moment::mark.
    QPoint place;
    /// There is room for its number.
    bool isLegible = true;
    /// It stands where the pass's input does, and is not merely carried on.
    bool isSource = false;

    [[nodiscard]] const Value& value() const { return flow->values[index]; }
    [[nodiscard]] const Storage& memory() const { return flow->memories[value().memory]; }
};

/// The way of one value into another, where a layout shows it.
struct Trail {
    PassIndex pass;
    DependencyIndex dependency;
    bool isAddress = false;
    QPolygonF route;
    /// The cells at its ends, even if they are still to come. A value that waits on its way has none.
    std::optional<Hit> from;
    std::optional<Hit> to;
};

/// Gives some values of a pass, in ascending order.
using ValueChoice = std::function<std::span<const ValueIndex>(PassIndex)>;

/// A layout that shows the values of a flow. Its camera's scroll is in pixels. The rows leave it after a step where the
/// picture has not moved, so that a view can glide it to zero.
class ValueLayout : public Layout {
public:
    using Layout::Layout;

    [[nodiscard]] virtual Picture kind() const = 0;
    /// The part of the area that holds values.
    [[nodiscard]] virtual QRectF plot() const = 0;
    /// Whether all values of the current pass fit across the area.
    [[nodiscard]] virtual bool fits() const = 0;
    /// An area that holds the picture whole, within reason, and how much of its height the picture then fills.
    [[nodiscard]] virtual std::pair<QSizeF, double> wholeSize(double tallest) const = 0;

    /// Values that are still to come are not hit.
    [[nodiscard]] virtual std::optional<Hit> hitAt(QPointF point) const = 0;
    /// The group that a click on no value is to bring into focus.
    [[nodiscard]] virtual std::optional<GroupPlace> groupToPickAt(QPointF /*point*/) const { return std::nullopt; }
    /// The places in sight of some values.
    [[nodiscard]] virtual std::vector<Hit> hitsOf(const ValueChoice& chosen) const = 0;
    /// All in sight that hitAt() can give.
    [[nodiscard]] virtual std::vector<Hit> hits() const = 0;
    /// All in sight that an inquiry could light.
    [[nodiscard]] virtual std::vector<Trail> trails() const { return {}; }
    [[nodiscard]] virtual std::optional<Hit> marked() const = 0;
    /// Where an arrow key takes the mark or, without a direction, where it starts.
    [[nodiscard]] virtual std::optional<QPoint> nextMark(std::optional<QPoint> direction) const = 0;

    // Each brings something of the current pass into sight. Those that give false had nothing to show.
    virtual void showPlace(QPoint place) = 0;
    /// For a click on a cell without a number. It gives the work-item that is to be followed to keep the cell in sight.
    virtual std::optional<ItemIndex> closeInOn(QPoint place) {
        showPlace(place);
        return std::nullopt;
    }
    virtual void showGroup(GroupIndex group) = 0;
    bool showFinding() {
        const std::vector<EventIndex>& events = m_scene.witnesses(m_moment, m_moment.position.pass);
        if (!events.empty()) {
            showEvent(events.front(), m_scene.recording().passes[m_moment.position.pass].trace->events[events.front()]);
        }
        return !events.empty();
    }
    bool showInquiry() {
        const Lighting* lighting = m_scene.lighting(m_moment, m_moment.position.pass);
        const std::optional<ValueIndex> focus = lighting != nullptr ? lighting->focus : std::nullopt;
        if (focus) {
            showValue(*focus);
        }
        return focus.has_value();
    }

private:
    virtual void showEvent(EventIndex index, const Event& event) = 0;
    virtual void showValue(ValueIndex value) = 0;
};

} // namespace lanescope::diagram
