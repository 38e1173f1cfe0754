#pragma once

#include "core/experiment/definition.h"
#include "core/program/program_map.h"

/// Parts of a well-formed experiment that have no effect. They are looked for when it is run and not when it is read,
/// so that it still opens.
namespace lanescope::spec {

struct Slip {
    Place place;
    std::string text;
    /// It was meant to change what runs. Otherwise the run is the same with and without it.
    bool changesRun = false;
};

/// Throws InputError, with the line, for the first slip that changes what runs.
void refuseSlips(const Experiment& experiment, const Definition& definition,
                 const std::vector<KernelSignature>& kernels, const ProgramSource& source);

/// A sentence, with the line, for each harmless slip in the user's own file.
std::vector<std::string> notesOnSlips(const Experiment& experiment, const ProgramMap& program, const Plan& plan);

/// For a copy of a lesson, which would otherwise own the captions that it shares with others and never shows.
void dropIdleCaptions(Definition& definition, const std::vector<SourceFile>& sources);

/// An included file serves many experiments, so it may well hold what one of them does not need.
bool isInOwnFile(const Place& place, const Experiment& experiment);

/// Names that are given a value which nothing reads.
std::vector<Slip> unusedNames(const Experiment& experiment, const Definition& definition,
                              const std::vector<KernelSignature>& kernels);

/// Keys that need another one beside them, and lessons that do not exist.
std::vector<Slip> idleKeys(const Definition& definition);

/// -D options for something that `files` do not have.
std::vector<Slip> idleMacros(const Definition& definition, const std::vector<std::string>& options,
                             const std::vector<SourceFile>& files);

/// Captions for something that the sources do not have.
std::vector<Slip> unmatchedWords(const Experiment& experiment, const Definition& definition, const ProgramMap& program,
                                 const Plan& plan);

} // namespace lanescope::spec
