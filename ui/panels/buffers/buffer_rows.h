#pragma once

#include "core/analysis/lineage.h"

namespace lanescope {

/// One state of one buffer, as the inspector lists it.
struct BufferRow {
    std::string name;
    /// "after pass 1". Empty if the pass leaves the buffer as it was.
    std::string when;
    BufferState state;
    /// What the row's cells are marked for differing from.
    std::optional<BufferState> baseline;
    /// The differences are errors, not changes.
    bool isWrong = false;
    /// Where the row's first element lies. The reference lies nowhere.
    std::optional<BufferCell> start;
    /// Flat if it is not known.
    ArrayShape shape;
    /// As Verdict::wrong. Where it has a flag, a difference that is mere rounding is not marked.
    Array wrong;

    [[nodiscard]] std::optional<BufferCell> cellAt(std::size_t index) const;

    [[nodiscard]] std::string title() const { return when.empty() ? name : name + " " + when; }
    /// A first write counts, even of the zero that was there.
    [[nodiscard]] bool differsAt(std::size_t index) const;
    /// Gives `end` if there is none.
    [[nodiscard]] std::size_t firstDifferenceIn(std::size_t begin, std::size_t end) const;
    /// The first differing cell from `first` on, going round to the start.
    [[nodiscard]] std::optional<std::size_t> nextDifference(std::size_t first) const;
};

/// Every buffer around a pass: those the pass is given first, and a changed one both before and after it.
std::vector<BufferRow> rowsAroundPass(const Recording& recording, PassIndex pass);

/// The result above the reference's, if there is one.
std::vector<BufferRow> rowsAgainstReference(const Recording& recording);

} // namespace lanescope
