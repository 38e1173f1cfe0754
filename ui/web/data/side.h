#pragma once

#include "ui/slides/slides.h"
#include "ui/web/data/film.h"
#include "ui/web/data/prose.h"

namespace lanescope::web {

/// One run of a stop, on its way into a pool.
class Side {
public:
    /// `frames` have pictures and are no questions. All must outlive it.
    Side(const Slides& slides, std::size_t side, std::span<const Frame> frames, Pool& pool, FormWriter& forms);
    Side(const Side&) = delete;
    Side& operator=(const Side&) = delete;

    [[nodiscard]] Film& film() { return m_film; }
    [[nodiscard]] Inquiries& inquiries() { return m_inquiries; }
    void addCharts(const Supervision& supervision);
    void addBuffers(std::size_t mostBytes);

    // These count among the frames.
    [[nodiscard]] bool isDrawn(std::size_t frame) const { return m_film.isDrawn(m_momentOf[frame]); }
    [[nodiscard]] bool asks(std::size_t frame) const { return !questionOf(m_frames[frame]).isEmpty(); }
    [[nodiscard]] Ref shotAt(std::size_t frame);

    /// Other than steps.
    [[nodiscard]] QStringList omissions() const;
    [[nodiscard]] QJsonObject json(const LessonLinks& links) const;

private:
    [[nodiscard]] QString questionOf(const Frame& frame) const;
    /// A side that waits has one moment for all those frames.
    std::vector<diagram::Moment> listMoments();
    QJsonObject sourceOf(const diagram::Moment& moment);

    const Slides& m_slides;
    std::size_t m_side;
    std::span<const Frame> m_frames;
    const ShownRun& m_run;
    Pool& m_pool;
    std::vector<std::size_t> m_momentOf;
    Inquiries m_inquiries;
    Film m_film;
    Ref m_charts = 0;
    QJsonArray m_buffers;
    QJsonArray m_reference;
    std::map<std::uint32_t, Ref> m_files;
};

} // namespace lanescope::web
