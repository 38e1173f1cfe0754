#pragma once

#include "core/experiment/experiment.h"
#include "tests/device/mutation/edits.h"

namespace lanescope::mutation {

/// A file of the lessons, or an exercise's solution.
struct Subject {
    /// Below kernels/.
    std::string name;
    std::string text;
    /// Those that have the file, in teaching order.
    std::vector<std::string> lessons;
};

struct Mutant {
    std::shared_ptr<const Subject> subject;
    Edit edit;
    /// An exercise chooses its own types.
    std::optional<ScalarType> type;
    /// "reduce/sequential.cl: if (lid «<=» s)", and " #2" where an earlier line of the file reads the same. The line's
    /// number is left out, since it changes with the lines above.
    std::string entry;

    [[nodiscard]] bool isAnswer() const { return !type; }
    [[nodiscard]] std::string_view typeName() const { return type ? nameOf(*type) : "answer"; }
    [[nodiscard]] std::string text() const { return edit.appliedTo(subject->text); }
    /// Where the subject is among the sources of one of its lessons.
    [[nodiscard]] std::size_t positionIn(const Experiment& lesson) const;
    /// One of the subject's lessons, with other text in the subject's place.
    [[nodiscard]] Experiment placed(Experiment lesson, std::string source) const;
};

std::ostream& operator<<(std::ostream& stream, const Mutant& mutant);

/// Of every lesson that is meant to be right, in int and in float as far as it takes them, and of every solution.
const std::vector<Mutant>& allMutants();
/// One for each subject and type, whose edit changes nothing.
const std::vector<Mutant>& allControls();

} // namespace lanescope::mutation
