#pragma once

#include "ui/web/data/inquiries.h"

namespace lanescope::web {

/// The pictures of some moments of one run, at a few sizes. A page has room for only so much, so they are drawn in
/// rounds, the most needed first. A round ends when the pool reaches `mostBytes`, but for findings and the last step.
class Film {
public:
    /// A window's, a phone's and a hall's, or for a comparison the halves of those.
    enum Size : std::uint8_t { Usual, Narrow, Hall };

    /// A moment that is withheld is drawn both ways.
    Film(const diagram::Scene& scene, std::vector<diagram::Moment> moments, bool isHalf, FormWriter& forms, Pool& pool,
         Inquiries& inquiries);

    /// The usual size comes first. The others have only moments that it has.
    void draw(Size size, std::size_t mostBytes, const Supervision& supervision);
    /// What it takes to light the cells of the frames that have been drawn.
    void drawFaded(Size size, std::size_t mostBytes, const Supervision& supervision);

    [[nodiscard]] bool isDrawn(std::size_t moment) const { return m_frames[Usual].contains(moment); }
    [[nodiscard]] bool isLitThroughout() const;
    [[nodiscard]] bool cutsRows() const { return passesCut(m_sizes[Usual], true) > 0; }
    [[nodiscard]] QJsonArray sizes() const;
    [[nodiscard]] QJsonArray framesAt(std::size_t moment) const;

private:
    /// Leads a layout through the moments as the window's is led, since where it pans to depends on where it was.
    template <class Wanted, class Visit>
    void walk(Size size, std::size_t mostBytes, const Supervision& supervision, Wanted isWanted, Visit visit);
    /// How many do not fit a size with all their values.
    [[nodiscard]] std::size_t passesCut(QSizeF size, bool onlyRows) const;
    [[nodiscard]] QSizeF narrowSize() const;

    const diagram::Scene& m_scene;
    std::vector<diagram::Moment> m_moments;
    FormWriter& m_forms;
    Pool& m_pool;
    Inquiries& m_inquiries;
    std::array<QSizeF, 3> m_sizes;
    std::array<std::map<std::size_t, QJsonObject>, 3> m_frames;
};

} // namespace lanescope::web
