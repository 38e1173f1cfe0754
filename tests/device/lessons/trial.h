#pragma once

#include "core/experiment/experiment.h"

#include <random>

namespace lanescope::oracle {

using Scalars = std::vector<Scalar>;

/// A lesson with all its parameters chosen.
struct Trial {
    std::string lesson;
    std::map<std::string, std::string> parameters;

    [[nodiscard]] ScalarType type() const;
    [[nodiscard]] std::size_t number(const std::string& name) const;
    [[nodiscard]] bool is(const std::string& name, const std::string& value) const;
    /// The work-items along a side of a group.
    [[nodiscard]] std::size_t groupSide() const;
    /// How many values make one of what the input is a list of: a row, an edge or a complex number.
    [[nodiscard]] std::size_t valuesForEach() const;
    /// With the choice that a lesson or an exercise has built in, where others have a parameter.
    [[nodiscard]] Trial spelledOut() const;
};

/// The ids of the lessons that are meant to be right.
std::vector<std::string> correctLessons();

/// A lesson's id as the name of a test.
std::string testName(std::string lesson);

Trial drawTrial(const Experiment& lesson, std::mt19937& random, std::size_t largestGroup);

/// Integers span their type, so that they overflow. Floats are such that no order of operations rounds.
Scalars drawInput(const Trial& trial, std::size_t length, std::mt19937& random);

} // namespace lanescope::oracle
