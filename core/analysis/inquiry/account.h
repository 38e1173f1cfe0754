#pragma once

#include "core/analysis/inquiry/inquiry.h"

namespace lanescope {

/// An inquiry about a cell, in words. A part that has nothing to say is empty.
struct Account {
    /// "scratch[0] = 14"
    std::string title;
    /// "Written by work-item 0 of work-group 1 on line 13, in pass 1."
    std::string writer;
    std::string statement;
    /// The values that it was made from, each with its own title.
    std::vector<std::pair<std::string, Subject>> operands;
    std::string behind;
    std::string ahead;
    /// Where the trail leaves the traced groups.
    std::string gap;
};

Account accountOf(const Inquiry& inquiry);

/// Whether a group that is not traced may have given a cell its value, if no traced one did.
bool mayHaveUntracedWriter(const Recording& recording, BufferCell cell);

/// The cell that an event touched, with the value that it read or left: "scratch[0] = 14".
std::string titleOf(const Recording& recording, EventPlace place);

/// "input[0–7] and weights[3]", "A[5][0–7] and B[0–7][6]"
std::string listCells(const Recording& recording, const std::vector<BufferCell>& cells);

/// "work-item 3 of work-group 1"
std::string nameWorkItem(const Recording& recording, const WorkItem& item);

} // namespace lanescope
