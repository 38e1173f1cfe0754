#pragma once

#include "ui/figure/rows/picture_layout.h"

namespace lanescope::diagram {

/// Columns are indices and time runs down. The camera applies to the current pass: its zoom is the pitch of the
/// columns, and its pan the share of the pass's width that lies beyond the left edge. A place is a column and a row.
class RowsLayout final : public ValueLayout {
public:
    RowsLayout(const Scene& scene, const Moment& moment, const QRectF& area);

    [[nodiscard]] const PictureLayout& picture() const { return m_picture; }

    void setMoment(const Moment& moment) override;
    [[nodiscard]] Camera camera() const override { return m_picture.camera; }
    void setCamera(Camera camera) override { m_picture = layOutPicture(m_scene, m_moment, m_area, camera); }
    void draw(const Brush& brush) const override;
    [[nodiscard]] std::optional<GroupPlace> groupAt(QPointF point) const override;
    [[nodiscard]] bool canZoom(double factor) const override;
    void zoom(double factor, QPointF around) override;
    [[nodiscard]] QPointF zoomCentre() const override;
    void drag(QPointF distance) override;

    [[nodiscard]] Picture kind() const override { return Picture::Rows; }
    [[nodiscard]] QRectF plot() const override { return m_picture.plot; }
    [[nodiscard]] bool fits() const override { return lowestPitch() == legiblePitch(figure()); }
    [[nodiscard]] std::pair<QSizeF, double> wholeSize(double tallest) const override;
    [[nodiscard]] std::optional<Hit> hitAt(QPointF point) const override;
    [[nodiscard]] std::vector<Hit> hitsOf(const ValueChoice& chosen) const override;
    [[nodiscard]] std::vector<Hit> hits() const override;
    [[nodiscard]] std::vector<Trail> trails() const override;
    [[nodiscard]] std::optional<Hit> marked() const override;
    [[nodiscard]] std::optional<QPoint> nextMark(std::optional<QPoint> direction) const override;
    void showPlace(QPoint place) override;
    void showGroup(GroupIndex group) override;

private:
    void showEvent(EventIndex index, const Event& event) override;
    void showValue(ValueIndex value) override;

    [[nodiscard]] const Figure& figure() const { return *m_picture.current.figure; }
    [[nodiscard]] double lowestPitch() const;
    [[nodiscard]] std::optional<Hit> hitIn(const PassLayout& pass, QPoint place) const;
    /// Pans to the nearest cell that the step works on, if none of those is in sight.
    void showStep();
    /// With its value.
    void showColumn(int column);

    PictureLayout m_picture;
};

} // namespace lanescope::diagram
