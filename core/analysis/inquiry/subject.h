#pragma once

#include "core/analysis/lineage.h"

namespace lanescope {

/// A cell of local or private memory that nothing has written yet.
struct UnsetCell {
    std::string name;
    /// An access to the same cell, if there is one.
    std::optional<EventPlace> access;
};

struct WorkItem {
    PassIndex pass;
    GroupIndex group;
    ItemIndex item;
};

/// What the user asks about. An event stands for the value that it wrote or read.
using Subject = std::variant<EventPlace, BufferCell, UnsetCell, WorkItem>;

/// How a value stands to the subject. Where one cell has several, the later one counts.
enum class Relation : std::uint8_t { None, Behind, Ahead, Itself };

} // namespace lanescope
