#include "ui/panels/transport/scrubber.h"

#include "ui/kit/controls/controls.h"
#include "ui/kit/theme/widget_theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace lanescope {
namespace {

constexpr double trackHeight = 14;
constexpr double trackLabelSize = 12;
/// Narrower segments merge into one bar.
constexpr double narrowestSegment = 7;

void fillRounded(QPainter& painter, const QRectF& area, const QColor& colour) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(area, 3, 3);
}

} // namespace

Scrubber::Scrubber(Cursor* cursor) : m_cursor(cursor) {
    setObjectName("scrubber");
    setAccessibleName("Passes and steps");
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setCursor(Qt::PointingHandCursor);
    connect(cursor, &Cursor::recordingChanged, this, &Scrubber::layOutTracks);
    connect(cursor, &Cursor::positionChanged, this, qOverload<>(&QWidget::update));
    followTheme(this, [this](const Theme&) { updateGeometry(); });
}

QSize Scrubber::sizeHint() const {
    return {400, static_cast<int>(trackTop() + trackHeight) + 3};
}

QSize Scrubber::minimumSizeHint() const {
    return {100, sizeHint().height()};
}

double Scrubber::trackTop() const {
    return themeOf(this).scaled(trackLabelSize) + 8;
}

void Scrubber::layOutTracks() {
    m_tracks.clear();
    const std::vector<Position>& stops = m_cursor->timeline().stops();
    for (std::size_t stop = 0; stop < stops.size(); ++stop) {
        if (stops[stop].step) {
            ++m_tracks.back().steps;
        } else {
            m_tracks.add({.firstStop = stop});
        }
    }

    // Half the room is shared equally, so that a short pass beside a long one keeps its label.
    const auto passes = static_cast<double>(m_tracks.size());
    const double gap = std::min(14.0, width() / (6 * std::max(passes, 1.0)));
    const double room = width() - gap * (passes - 1);
    double left = 0;
    for (Track& track : m_tracks) {
        track.left = left;
        track.width =
            room / 2 * (1 / passes + static_cast<double>(track.steps + 1) / static_cast<double>(stops.size()));
        left += track.width + gap;
    }
}

void Scrubber::resizeEvent(QResizeEvent* /*event*/) {
    layOutTracks();
}

void Scrubber::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_tracks.empty()) {
        fillRounded(painter, QRectF(0, trackTop(), width(), trackHeight), themeOf(this).idleFill);
        return;
    }
    paintLabels(painter);
    const std::size_t currentStop = m_cursor->timeline().stopAt(m_cursor->position());
    for (const Track& track : m_tracks) {
        paintTrack(painter, track, currentStop);
    }
}

QString Scrubber::labelOf(PassIndex pass, double room) const {
    const QFontMetricsF metrics(themeOf(this).font(trackLabelSize));
    const QString number = QString::number(pass.value + 1);
    const QString label = toQt(m_cursor->recording()->plan.passes[pass].label);
    const QString words = label.isEmpty() ? label : " · " + label;
    const QString firstWords = words.section(" · ", 0, 1);
    for (const QString& text :
         QStringList{"Pass " + number + words, number + words, number + firstWords, "Pass " + number, number}) {
        if (metrics.horizontalAdvance(text) <= room) {
            return text;
        }
    }
    return {};
}

void Scrubber::paintLabels(QPainter& painter) const {
    const Theme& theme = themeOf(this);
    painter.setFont(theme.font(trackLabelSize));
    // With too many passes to name them all, the current one is named in full.
    if (std::ranges::min(m_tracks, {}, &Track::width).width < theme.scaled(30)) {
        const QString label = labelOf(m_cursor->position().pass, width());
        const double spare = width() - painter.fontMetrics().horizontalAdvance(label) - 2;
        painter.setPen(theme.text);
        painter.drawText(QRectF(std::min(m_tracks[m_cursor->position().pass].left, spare), 0, width(), trackTop() - 3),
                         Qt::AlignVCenter, label);
        return;
    }
    for (PassIndex pass; pass < m_tracks.endKey(); ++pass) {
        const Track& track = m_tracks[pass];
        painter.setPen(pass == m_cursor->position().pass ? theme.text : theme.mutedText);
        painter.drawText(QRectF(track.left, 0, track.width, trackTop() - 3), Qt::AlignVCenter,
                         labelOf(pass, track.width));
    }
}

void Scrubber::paintTrack(QPainter& painter, const Track& track, std::size_t currentStop) const {
    const Theme& theme = themeOf(this);
    const QRectF whole(track.left, trackTop(), track.width, trackHeight);
    const double pitch = track.width / static_cast<double>(std::max<std::size_t>(track.steps, 1));
    const bool isPast = currentStop > track.firstStop + track.steps;
    const bool isCurrent = !isPast && currentStop >= track.firstStop;
    const std::size_t reached = isPast ? track.steps + 1 : isCurrent ? currentStop - track.firstStop : 0;

    const bool segmented = track.steps > 0 && pitch >= narrowestSegment;
    if (segmented) {
        const double gap = std::min(4.0, pitch / 4);
        for (std::size_t step = 1; step <= track.steps; ++step) {
            const QRectF segment(track.left + pitch * static_cast<double>(step - 1), whole.top(), pitch - gap,
                                 trackHeight);
            fillRounded(painter, segment,
                        step < reached    ? theme.faint
                        : step == reached ? theme.written
                                          : theme.border);
        }
    } else {
        fillRounded(painter, whole, theme.border);
        const double done = std::min(track.width, pitch * static_cast<double>(reached));
        fillRounded(painter, QRectF(whole.topLeft(), QSizeF(done, trackHeight)), theme.faint);
    }
    if (isCurrent && (!segmented || reached == 0)) {
        const double x = track.left + std::max(0.0, pitch * static_cast<double>(reached) - 5);
        fillRounded(painter, QRectF(x, whole.top() - 2, 5, trackHeight + 4), theme.written);
    }
}

const Scrubber::Track& Scrubber::trackAt(double x) const {
    const auto after = std::upper_bound(m_tracks.begin() + 1, m_tracks.end(), x,
                                        [](double place, const Track& track) { return place < track.left; });
    return *std::prev(after);
}

void Scrubber::scrubTo(double x) {
    const Track& track = trackAt(x);
    const auto steps = static_cast<double>(track.steps);
    const double step = std::clamp(std::ceil((x - track.left) / track.width * steps), 0.0, steps);
    m_cursor->setPosition(m_cursor->timeline().stops()[track.firstStop + static_cast<std::size_t>(step)]);
}

void Scrubber::mousePressEvent(QMouseEvent* event) {
    if (m_tracks.empty() || event->button() != Qt::LeftButton) {
        return;
    }
    if (event->position().y() < trackTop() - 3) {
        m_cursor->setPosition(m_cursor->timeline().stops()[trackAt(event->position().x()).firstStop]);
    } else {
        scrubTo(event->position().x());
    }
}

void Scrubber::mouseMoveEvent(QMouseEvent* event) {
    if (!m_tracks.empty() && event->buttons().testFlag(Qt::LeftButton)) {
        scrubTo(event->position().x());
    }
}

} // namespace lanescope
