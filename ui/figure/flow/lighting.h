#pragma once

#include "core/analysis/inquiry/subject.h"
#include "ui/figure/flow/flow.h"

namespace lanescope {
class Inquiry;
}

namespace lanescope::diagram {

/// The part of a flow that an inquiry lights up.
struct Lighting {
    Lighting(const Inquiry& inquiry, const DataFlow& flow);

    /// Of a work-item that is followed, what it makes is Ahead, and what it reads is lit only by its dependencies.
    Table<ValueIndex, Relation> values;
    /// Behind, Ahead or None.
    Table<DependencyIndex, Relation> dependencies;
    /// The value to bring into sight.
    std::optional<ValueIndex> focus;
};

/// What a click on a value asks about.
Subject subjectOf(const Recording& recording, const DataFlow& flow, ValueIndex index);

} // namespace lanescope::diagram
