#pragma once

#include "core/lecture/alignment.h"
#include "ui/slides/shown_stop.h"

namespace lanescope {

/// What one press of a clicker brings.
struct Frame {
    /// In the order in which those of one position follow each other.
    enum class Kind : std::uint8_t {
        Words,
        Chart,
        /// The source beside the note or, in a comparison, the lines that differ.
        Listing,
        /// The step with what it makes withheld.
        Question,
        Step,
        Finding,
        /// What the two sides of a comparison cost.
        Counts,
    };

    Kind kind = Kind::Step;
    PairedStop positions{};
    /// A side that does not move is waiting for the other.
    std::array<bool, 2> moves{true, true};
    /// Of a finding: whose it is, and its position in that recording's list.
    std::size_t side = 0;
    std::size_t finding = 0;

    [[nodiscard]] bool hasPictures() const { return kind >= Kind::Question && kind <= Kind::Finding; }
    [[nodiscard]] bool withholds(std::size_t of) const { return kind == Kind::Question && moves.at(of); }
    [[nodiscard]] std::optional<std::size_t> findingOf(std::size_t of) const {
        return kind == Kind::Finding && side == of ? std::optional(finding) : std::nullopt;
    }
    [[nodiscard]] bool precedes(const Frame& other) const {
        return std::tie(positions, kind, side, finding) <
               std::tie(other.positions, other.kind, other.side, other.finding);
    }
};

/// In order, and never empty. There is a scene for each run.
std::vector<Frame> framesOf(const ShownStop& stop, std::span<const diagram::Scene> scenes);

/// What the class is to guess at a position. Empty if its step makes nothing.
QString questionAt(const diagram::Scene& scene, const Timeline& timeline, Position position);

} // namespace lanescope
