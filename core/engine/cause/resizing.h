#pragma once

#include "core/engine/run_request.h"
#include "core/recording/recording.h"

#include <set>

namespace lanescope {

std::optional<BufferIndex> inputBufferOf(const Recording& recording);

/// Makes the settings for a run like a recorded one, on less data. The size of a list is its length, and that of
/// matrices their shortest extent.
class Resizer {
public:
    /// The recording must have an input.
    Resizer(const RunRequest& request, const Recording& recording);

    [[nodiscard]] bool isOfMatrices() const { return !m_extents.empty(); }
    /// From this size on, nothing is smaller than it was.
    [[nodiscard]] std::size_t fullSize() const;
    [[nodiscard]] std::size_t inputLengthAt(std::size_t size) const;
    [[nodiscard]] Settings resized(Settings settings, std::size_t size) const;
    /// "17 values", "an input of 17 × 33"
    [[nodiscard]] std::string describe(std::size_t size) const;

    /// Extents that differed stay a work-group apart, unless this makes them all alike. False if they were.
    bool makeSquare();

private:
    [[nodiscard]] std::size_t extentAt(std::size_t extent, std::size_t size) const;
    [[nodiscard]] ArrayShape shapeAt(BufferIndex buffer, std::size_t size) const;
    [[nodiscard]] Input resized(const Input& input, BufferIndex buffer, std::size_t size) const;
    bool resizeParameters(Settings& settings, std::size_t size) const;

    const Experiment* m_experiment;
    const Recording* m_recording;
    BufferIndex m_input;
    /// Those of all matrices that are longer than a work-group is wide.
    std::set<std::size_t> m_extents;
    std::size_t m_spacing = 0;
};

} // namespace lanescope
