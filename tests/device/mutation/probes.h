#pragma once

#include "tests/device/lessons/trial_runs.h"
#include "tests/device/mutation/mutants.h"

namespace lanescope::mutation {

/// One run of a mutant, whose right result the oracle knows.
struct Probe {
    oracle::Trial trial;
    oracle::Scalars input;
    RunRequest request;
};

/// Says what is wrong with a run, if anything is.
using Critic = std::function<std::string(const Probe&)>;

/// The first objection to any probe, or an empty text. The first lesson that compiles the changed line is probed with
/// several choices of parameters, and each later one with one. Gives nothing if no lesson compiles it.
std::optional<std::string> firstObjection(const Mutant& mutant, const Critic& objectionTo);

} // namespace lanescope::mutation
