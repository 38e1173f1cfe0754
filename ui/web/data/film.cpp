#include "ui/web/data/film.h"

#include "ui/figure/navigator.h"
#include "ui/figure/page.h"

#include <QJsonArray>

#include <fmt/format.h>

namespace lanescope::web {

using namespace diagram;

namespace {

constexpr QSizeF usualSize(880, 500);
constexpr QSizeF hallSize(1200, 430);
constexpr QSizeF usualHalf(630, 360);
constexpr QSizeF hallHalf(690, 470);
constexpr double tallestNarrow = 480;
constexpr std::size_t mostMoments = 1000;
constexpr std::size_t mostFindingsDrawn = 20;

/// The page has the heading as text, which wraps and can be read aloud.
Page barePage(QSizeF size) {
    return Page::bare(size, 1);
}

double focusOf(const ValueLayout& layout, const Scene& scene, Moment moment, const QRectF& area) {
    moment.mark = layout.nextMark({});
    Navigator marked(scene, moment, area);
    marked.values().setCamera(layout.camera());
    const std::optional<Hit> hit = marked.values().marked();
    return hit ? hit->rect.center().x() : 0;
}

} // namespace

Film::Film(const Scene& scene, std::vector<Moment> moments, bool isHalf, FormWriter& forms, Pool& pool,
           Inquiries& inquiries)
    : m_scene(scene), m_moments(std::move(moments)), m_forms(forms), m_pool(pool),
      m_inquiries(inquiries), m_sizes{isHalf ? usualHalf : usualSize, {}, isHalf ? hallHalf : hallSize} {
    // A page cannot pan, so rows that need a little more width get it.
    for (const double wider : {1.1, 1.2, 1.3}) {
        const QSizeF size(wider * (isHalf ? usualHalf : usualSize).width(), m_sizes[Usual].height());
        if (passesCut(size, true) < passesCut(m_sizes[Usual], true)) {
            m_sizes[Usual] = size;
        }
    }
    m_sizes[Narrow] = narrowSize();
}

std::size_t Film::passesCut(QSizeF size, bool onlyRows) const {
    constexpr std::size_t mostPassesTried = 32;
    std::set<PassIndex> tried;
    std::size_t count = 0;
    for (const Moment& moment : m_scene.recording().passes.empty() ? std::span<const Moment>() : m_moments) {
        if (tried.size() < mostPassesTried && tried.insert(moment.position.pass).second &&
            (!onlyRows || m_scene.pictureOf(moment) == Picture::Rows)) {
            count += Navigator(m_scene, moment, barePage(size).picture).values().fits() ? 0 : 1;
        }
    }
    return count;
}

/// The narrowest that shows as much as the usual size does. If that already cuts passes short, it is not very narrow.
QSizeF Film::narrowSize() const {
    const double height = std::min(m_sizes[Usual].height(), tallestNarrow);
    const std::size_t usual = passesCut(m_sizes[Usual], false);
    for (const double width : {470, 540, 620, 720}) {
        if ((usual == 0 || width > 600) && passesCut({width, height}, false) <= usual) {
            return {width, height};
        }
    }
    return {m_sizes[Usual].width(), height};
}

template <class Wanted, class Visit>
void Film::walk(Size size, std::size_t mostBytes, const Supervision& supervision, Wanted isWanted, Visit visit) {
    const Page page = barePage(m_sizes[size]);
    Navigator navigator(m_scene, {.position = m_moments.front().position, .picture = m_moments.front().picture},
                        page.picture);
    const auto picture = [&](const Moment& shown) {
        navigator.values().setMoment(shown);
        return m_forms.write(page.draw({}, &navigator.values()));
    };
    for (std::size_t index = 0; index < m_moments.size(); ++index) {
        Moment moment = m_moments[index];
        const bool isNeeded = moment.finding.value_or(mostFindingsDrawn) < mostFindingsDrawn || index == 0 ||
                              moment.position == m_moments.back().position;
        if (!isWanted(index) || (!isNeeded && (index >= mostMoments || m_pool.packedSize() >= mostBytes))) {
            continue;
        }
        reportActivity(supervision, fmt::format("Drawing step {} of {}", index + 1, m_moments.size()));
        moment.withheld = false;
        navigator.setMoment(moment);
        const Camera camera = navigator.values().camera();
        const double glide = navigator.values().kind() == Picture::Rows ? camera.scroll : 0;
        navigator.values().setCamera({camera.zoom, camera.pan, camera.scroll - glide});
        visit(index, moment, navigator.values(), glide, picture);
    }
}

void Film::draw(Size size, std::size_t mostBytes, const Supervision& supervision) {
    if (m_scene.recording().passes.empty()) {
        m_frames[size][0] = {{"plain", 0}};
        return;
    }
    const auto visit = [&](std::size_t index, Moment moment, const ValueLayout& layout, double glide, auto picture) {
        const QRect plot = layout.plot().toRect();
        QJsonObject frame{{"plain", picture(moment)},
                          {"plot", QJsonArray{plot.x(), plot.y(), plot.width(), plot.height()}},
                          {"glide", qRound(glide)},
                          {"focus", qRound(focusOf(layout, m_scene, moment, barePage(m_sizes[size]).picture))}};
        if (m_moments[index].withheld) {
            moment.withheld = true;
            frame["withheld"] = picture(moment);
        }
        m_frames[size][index] = frame;
    };
    walk(
        size, mostBytes, supervision, [&](std::size_t index) { return size == Usual || isDrawn(index); }, visit);
}

void Film::drawFaded(Size size, std::size_t mostBytes, const Supervision& supervision) {
    const auto visit = [&](std::size_t index, Moment moment, const ValueLayout& layout, double, auto picture) {
        QJsonObject& frame = m_frames[size][index];
        const auto [parts, things] = m_inquiries.partsOf(layout);
        frame["parts"] = parts;
        frame["things"] = things;
        moment.inquiry = m_inquiries.blank();
        frame["faded"] = picture(moment);
    };
    if (!m_scene.recording().passes.empty()) {
        walk(
            size, mostBytes, supervision, [&](std::size_t index) { return m_frames[size].contains(index); }, visit);
    }
}

bool Film::isLitThroughout() const {
    return m_scene.recording().passes.empty() ||
           std::ranges::all_of(m_frames[Usual], [](const auto& frame) { return frame.second.contains("faded"); });
}

QJsonArray Film::sizes() const {
    QJsonArray list;
    for (const QSizeF size : m_sizes) {
        list.append(QJsonArray{size.width(), size.height()});
    }
    return list;
}

QJsonArray Film::framesAt(std::size_t moment) const {
    QJsonArray list;
    for (const auto& frames : m_frames) {
        list.append(frames.contains(moment) ? m_pool.add(frames.at(moment)) : 0);
    }
    return list;
}

} // namespace lanescope::web
