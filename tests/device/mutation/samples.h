#pragma once

#include "tests/device/mutation/mutants.h"

#include <gtest/gtest.h>

#include <array>
#include <set>

namespace lanescope::mutation {

/// The entries of survivors.toml.
const std::set<std::string>& explainedSurvivors();
/// What survivors.toml may call a mutant: its entry, and the same for its type alone.
std::array<std::string, 2> spellingsOf(const Mutant& mutant);
bool isExplained(const Mutant& mutant);

std::vector<Mutant> mutantsThat(const std::function<bool(const Mutant&)>& holds);

/// A seeded choice, or all of them if the tests are to be thorough. Each draws its own lot, so a change to one lesson
/// leaves the choice among the others as it is.
std::vector<Mutant> sampleOf(std::vector<Mutant> mutants, std::size_t count);

std::string nameOfMutant(const testing::TestParamInfo<Mutant>& each);

} // namespace lanescope::mutation
