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
    connect(cursor, &Cursor::foldsChanged, this, &Scrubber::layOutTracks);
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
        if (!m_tracks.empty() && m_tracks.back().pass == stops[stop].pass) {
            ++m_tracks.back().steps;
        } else if (m_cursor->timeline().foldAt(stops[stop]) == nullptr) {
            m_tracks.push_back({.pass = stops[stop].pass, .firstStop = stop});
        } else {
            m_tracks.push_back({.pass = stops[stop].pass, .firstStop = stop - 1, .hasStart = false, .steps = 1});
        }
    }

    // Half the room is shared equally, so that a short pass beside a long one keeps its label.
    const auto passes = static_cast<double>(m_tracks.size());
    const double gap = std::min(14.0, width() / (6 * std::max(passes, 1.0)));
    const double room = width() - gap * (passes - 1);
    double left = 0;
    for (Track& track : m_tracks) {
        track.left = left;
        const auto ownStops = static_cast<double>(track.steps + (track.hasStart ? 1 : 0));
        track.width = room / 2 * (1 / passes + ownStops / static_cast<double>(stops.size()));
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

QString Scrubber::labelOf(const Track& track, double room) const {
    const QFontMetricsF metrics(themeOf(this).font(trackLabelSize));
    const Plan& plan = m_cursor->recording()->plan;
    QString number = QString::number(track.pass.value + 1);
    QString label = toQt(plan.passes[track.pass].label);
    if (!track.hasStart) {
        const Fold& routine = *m_cursor->timeline().foldAt(m_cursor->timeline().stops()[track.firstStop + 1]);
        number.prepend(routine.first.pass < track.pass ? QString("%1–").arg(routine.first.pass.value + 1) : "");
        label = toQt(plan.routineCalls[routine.subject].name);
    }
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
        const Track& current = *std::ranges::lower_bound(m_tracks, m_cursor->position().pass, {}, &Track::pass);
        const QString label = labelOf(current, width());
        const double spare = width() - painter.fontMetrics().horizontalAdvance(label) - 2;
        painter.setPen(theme.text);
        painter.drawText(QRectF(std::min(current.left, spare), 0, width(), trackTop() - 3), Qt::AlignVCenter, label);
        return;
    }
    for (const Track& track : m_tracks) {
        painter.setPen(track.pass == m_cursor->position().pass ? theme.text : theme.mutedText);
        painter.drawText(QRectF(track.left, 0, track.width, trackTop() - 3), Qt::AlignVCenter,
                         labelOf(track, track.width));
    }
}

void Scrubber::paintTrack(QPainter& painter, const Track& track, std::size_t currentStop) const {
    const Theme& theme = themeOf(this);
    const QRectF whole(track.left, trackTop(), track.width, trackHeight);
    const double pitch = track.width / static_cast<double>(std::max<std::size_t>(track.steps, 1));
    const bool isPast = currentStop > track.firstStop + track.steps;
    const bool isCurrent = !isPast && currentStop >= track.firstStop + (track.hasStart ? 0 : 1);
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
            if (m_cursor->timeline().foldAt(m_cursor->timeline().stops()[track.firstStop + step]) != nullptr) {
                for (const double share : {0.3, 0.7}) {
                    painter.fillRect(
                        QRectF(segment.left(), std::round(segment.top() + share * trackHeight - 1), segment.width(), 2),
                        theme.card);
                }
            }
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
    const double step =
        std::clamp(std::ceil((x - track.left) / track.width * steps), track.hasStart ? 0.0 : 1.0, steps);
    m_cursor->setPosition(m_cursor->timeline().stops()[track.firstStop + static_cast<std::size_t>(step)]);
}

void Scrubber::mousePressEvent(QMouseEvent* event) {
    if (m_tracks.empty() || event->button() != Qt::LeftButton) {
        return;
    }
    if (event->position().y() < trackTop() - 3) {
        scrubTo(trackAt(event->position().x()).left);
    } else {
        scrubTo(event->position().x());
    }
}

void Scrubber::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
    if (m_cursor->timeline().foldAt(m_cursor->position()) != nullptr) {
        Timeline timeline = m_cursor->timeline();
        const Position first = timeline.make(m_cursor->position(), FoldMove::Into);
        m_cursor->setFolds(timeline, first);
    }
}

void Scrubber::mouseMoveEvent(QMouseEvent* event) {
    if (!m_tracks.empty() && event->buttons().testFlag(Qt::LeftButton)) {
        scrubTo(event->position().x());
    }
}

} // namespace lanescope
