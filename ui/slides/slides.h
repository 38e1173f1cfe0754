#pragma once

#include "ui/slides/slide.h"

namespace lanescope {

/// The frames of one stop, and what each of them says. For one thread at a time.
class Slides {
public:
    explicit Slides(ShownStop stop);

    [[nodiscard]] const ShownStop& stop() const { return m_stop; }
    [[nodiscard]] const std::vector<Frame>& frames() const { return m_frames; }
    [[nodiscard]] const diagram::Scene& scene(std::size_t side) const { return m_scenes.at(side); }

    /// The frame may also be of a step that is no stop.
    [[nodiscard]] Slide slideOf(const Frame& frame) const;

private:
    [[nodiscard]] diagram::Moment momentOf(const Frame& frame, std::size_t side) const;
    [[nodiscard]] QString titleOf(std::size_t side) const;
    [[nodiscard]] bool isTall(const diagram::Moment& moment) const;
    void tellStep(Slide& slide, const Frame& frame, std::size_t side) const;
    void tellListing(Slide& slide) const;
    void tellDifferences(Slide& slide) const;
    void tellCounts(Slide& slide) const;

    ShownStop m_stop;
    std::vector<diagram::Scene> m_scenes;
    std::vector<Frame> m_frames;
    /// By pass, for those that have been asked about.
    mutable std::map<PassIndex, bool> m_isTall;
};

} // namespace lanescope
