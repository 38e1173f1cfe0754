#pragma once

#include "ui/model/cursor.h"

#include <QWidget>

namespace lanescope {

/// A labelled track for each pass, with a segment for each step. A label stands for the start of its pass.
class Scrubber : public QWidget {
public:
    explicit Scrubber(Cursor* cursor);

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    struct Track {
        /// Among the timeline's stops, the start of the pass. Its steps follow.
        std::size_t firstStop = 0;
        std::size_t steps = 0;
        double left = 0;
        double width = 0;
    };

    void layOutTracks();
    void paintLabels(QPainter& painter) const;
    void paintTrack(QPainter& painter, const Track& track, std::size_t currentStop) const;
    [[nodiscard]] QString labelOf(PassIndex pass, double room) const;
    [[nodiscard]] const Track& trackAt(double x) const;
    [[nodiscard]] double trackTop() const;
    void scrubTo(double x);

    Cursor* m_cursor;
    Table<PassIndex, Track> m_tracks;
};

} // namespace lanescope
