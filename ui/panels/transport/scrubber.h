#pragma once

#include "ui/model/cursor.h"

#include <QWidget>

namespace lanescope {

/// A labelled track for each pass, with a segment for each step. A label stands for the start of its pass.
/// A closed fold is a segment in slices, which a double click opens.
class Scrubber : public QWidget {
public:
    explicit Scrubber(Cursor* cursor);

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    struct Track {
        PassIndex pass;
        /// Among the timeline's stops, the one before its steps: the start of the pass, unless a fold hides that.
        std::size_t firstStop = 0;
        bool hasStart = true;
        std::size_t steps = 0;
        double left = 0;
        double width = 0;
    };

    void layOutTracks();
    void paintLabels(QPainter& painter) const;
    void paintTrack(QPainter& painter, const Track& track, std::size_t currentStop) const;
    [[nodiscard]] QString labelOf(const Track& track, double room) const;
    [[nodiscard]] const Track& trackAt(double x) const;
    [[nodiscard]] double trackTop() const;
    void scrubTo(double x);

    Cursor* m_cursor;
    std::vector<Track> m_tracks;
};

} // namespace lanescope
