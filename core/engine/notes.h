#pragma once

#include "core/device/messages.h"
#include "core/experiment/experiment.h"

namespace lanescope {

/// Why a program runs unmodified, if it cannot be rewritten.
std::optional<std::string> whyUntraceable(const InstrumentedProgram& program);

/// What a guarded run emulated, and what it left untraced or unchecked.
std::vector<Note> notesOnGuardedRun(const InstrumentedProgram& program, const Plan& plan, const Coverage& coverage,
                                    const RunOutcome& outcome);

/// The harmless slips in an experiment, and what was guessed for a bare kernel.
void noteOnExperiment(Recording& recording, const Experiment& experiment, const Settings& settings);

Note noteOnUnguardedRun(const std::string& why);

/// Puts its findings, notes and clues into the words of its program's language.
void speakItsLanguage(Recording& recording);

} // namespace lanescope
