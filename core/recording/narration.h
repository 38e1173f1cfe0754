#pragma once

#include "core/recording/timeline.h"

namespace lanescope {

/// Words for a position, from the experiment's captions or, failing those, from the statement itself.
struct Narration {
    /// "Stride 2: work-items 0–1 each add the value two places to their right"
    std::string caption;
    /// The label of the step's row in the diagram: "stride 2", "s = 2". Empty if the memory's name says it all.
    std::string row;
    /// Of the group that is told of or, where groups differ and none was asked for, of all that are traced.
    std::size_t activeItems = 0;
    std::size_t groupSize = 0;
    /// The experiment gave the row its label, which otherwise names the iteration.
    bool rowFromCaption = false;
};

/// Of `group`, if there is one and it takes part.
Narration narrate(const Recording& recording, Position position, std::optional<GroupIndex> group = {});

/// What a fold does, taken whole. `stops` are those that it stands for.
std::string captionOf(const Recording& recording, const Fold& fold, std::span<const Position> stops);

struct VariableValues {
    ObjectId variable;
    /// It is what an enclosing loop counts with.
    bool countsLoop = false;
    /// One text for each work-item of the group, empty while it has no value.
    std::vector<std::string> values;
};

/// The private variables of the function that is running, just after a position. With `only`, the other
/// work-items' values are left empty.
std::vector<VariableValues> variablesAt(const Recording& recording, Position position, GroupIndex group,
                                        std::span<const ItemIndex> only = {});

/// A logged value as text: "7", "(1, 2)", "{x = 1, y = 2}", "&scratch[4]".
std::string formatValue(const ProgramMap& program, const ValueType& type, std::span<const std::byte> bytes);

} // namespace lanescope
