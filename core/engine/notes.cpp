#include "core/engine/notes.h"

#include "core/engine/runner.h"
#include "core/experiment/bare/needs.h"
#include "core/experiment/bare/proposal.h"
#include "core/experiment/slips/slips.h"
#include "core/program/schedule_words.h"
#include "core/program/words.h"
#include "core/recording/unreached.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope {
namespace {

std::string placed(const Diagnostic& diagnostic) {
    return diagnostic.line == 0
               ? diagnostic.message
               : fmt::format("{} on line {} of {}", diagnostic.message, diagnostic.line, diagnostic.fileName);
}

/// Only those in the user's own text, which is all that can be mended.
void noteWarnings(const InstrumentedProgram& program, std::vector<Note>& notes) {
    constexpr std::size_t mostWarnings = 5;
    const std::size_t end = notes.size() + mostWarnings;
    for (const Diagnostic& warning : program.diagnostics) {
        const auto file = std::ranges::find(program.map.files, warning.fileName, &SourceFile::name);
        if (notes.size() < end && file != program.map.files.end() && !file->supplied) {
            notes.push_back(
                {fmt::format("Warning on line {} of {}: {}.", warning.line, warning.fileName, warning.message)});
        }
    }
}

void noteEmulation(const InstrumentedProgram& program, const RunOutcome& outcome, std::vector<Note>& notes) {
    if (program.map.language == Language::Cuda) {
        return;
    }
    const std::size_t earlierNotes = notes.size();
    std::uint32_t width = 0;
    for (const PassOutcome& pass : outcome.passes) {
        width = std::max(width, pass.subGroupWidth);
    }
    if (program.usesSubGroups && width != 0) {
        notes.push_back({program.emulation.subGroups
                             ? fmt::format("Sub-groups of {} are emulated through local memory.", width)
                             : fmt::format("Sub-groups of {} are the device's own.", width)});
    }
    if (program.emulation.workGroupFunctions) {
        notes.push_back({"The work_group_* functions are emulated through local memory."});
    }
    if (notes.size() == earlierNotes && program.emulation.language && !program.emulation.half) {
        notes.push_back({"The kernels use a newer OpenCL C than this device's compiler, and are translated for it."});
    }
    if (program.usesHalf) {
        notes.push_back({program.emulation.half
                             ? "This device lacks cl_khr_fp16, so half is stored in 16 bits and computed as float."
                             : "half is computed by the device's own cl_khr_fp16."});
    }
}

void noteUncheckedGroups(const Plan& plan, const Coverage& coverage, const RunOutcome& outcome,
                         std::vector<Note>& notes) {
    std::size_t checked = 0;
    std::size_t groups = 0;
    for (PassIndex pass; pass < outcome.passes.endKey(); ++pass) {
        if (!outcome.passes[pass].ranAway) {
            checked += outcome.passes[pass].checkedGroups;
            groups += plan.passes[pass].range.groupCount();
        }
    }
    if (checked < groups) {
        notes.push_back(
            {fmt::format("Checked {} of {} work-groups. The others ran with guards, but were not searched "
                         "for races or unset values: {}.",
                         checked, groups,
                         coverage.others == OtherGroups::CheckAll ? "a group makes more accesses than a log can hold"
                                                                  : "a full check covers them all"),
             true});
    }
}

void noteMissingTraces(const Coverage& coverage, const RunOutcome& outcome, std::vector<Note>& notes) {
    for (PassIndex pass; pass < outcome.passes.endKey(); ++pass) {
        if (coverage.traced[pass].count > 0 && outcome.passes[pass].logs.empty()) {
            notes.push_back({fmt::format("A work-group of pass {} takes too many steps to draw. Try a smaller input.",
                                         pass.value + 1)});
            return;
        }
    }
}

void noteGuessedLaunch(Recording& recording, const Experiment& experiment, const Settings& settings) {
    const Pass& launch = recording.plan.passes.front();
    const std::vector<KernelSignature>& kernels = recording.program->kernels;
    const KernelSignature& kernel = bare::chosenKernel(settings, kernels);
    const auto other = std::ranges::find_if(
        kernels, [&](const KernelSignature& each) { return !each.isHelper && each.name != kernel.name; });
    if (other != kernels.end() && !settings.parameters.contains("kernel")) {
        recording.notes.push_back({fmt::format(
            "Only {0}, the first of {1} kernels, was run. Choose another under Launch, or as with --set kernel={2}.",
            kernel.name, std::ranges::count(kernels, false, &KernelSignature::isHelper), other->name)});
    }
    if (kernel.name.ends_with('>') && !settings.parameters.contains("kernel")) {
        recording.notes.push_back(
            {fmt::format("The template ran as {}. For other arguments, launch it so in the file, or use --set kernel=.",
                         kernel.name)});
    }
    const bare::Guess guess = bare::guessFor(experiment, settings, kernel);
    const std::string caveat = recording.findings.empty() ? "" : " If your host program differs, set up its launch.";
    recording.notes.push_back(
        {.text = fmt::format("Assumed: {}.{}", bare::describeLaunch(guess, kernel, recording.plan), caveat),
         .qualifies = true});
    if (launch.range.groupSize() < std::min<std::size_t>(guess.groupSize(), 4) && launch.range.groupCount() > 1 &&
        !guess.keepsGroup) {
        recording.notes.push_back({fmt::format("The group size is only {}, so that it divides the {} work-items. Small "
                                               "groups can hide a fault: the parameter group_size sets another.",
                                               launch.range.groupSize(), launch.range.itemCount())});
    }
    if (std::string unreached = describeUnreached(recording); !unreached.empty()) {
        recording.notes.push_back({.text = std::move(unreached), .qualifies = true});
    }
}

} // namespace

std::optional<std::string> whyUntraceable(const InstrumentedProgram& program) {
    if (const auto error = std::ranges::find_if(program.diagnostics, &Diagnostic::isError);
        error != program.diagnostics.end()) {
        return fmt::format("The device accepts the source, but Clang does not: {}", placed(*error));
    }
    if (!program.untraceable.empty()) {
        return fmt::format("Lanescope cannot follow {}", placed(program.untraceable.front()));
    }
    return std::nullopt;
}

std::vector<Note> notesOnGuardedRun(const InstrumentedProgram& program, const Plan& plan, const Coverage& coverage,
                                    const RunOutcome& outcome) {
    std::vector<Note> notes;
    if (!outcome.passes.empty() && outcome.passes.back().ranAway) {
        notes.push_back({fmt::format("The run was stopped at the runaway loop, in pass {} of {}.",
                                     outcome.passes.size(), plan.passes.size()),
                         true});
    }
    if (const ScheduleWords& words = wordsOf(plan.source.schedule); words.schedule != Schedule::Device) {
        notes.push_back({fmt::format("The device was made to run the kernels {}, which OpenCL allows. Times are taken "
                                     "in its own order.",
                                     words.manner)});
    }
    noteUncheckedGroups(plan, coverage, outcome, notes);
    noteMissingTraces(coverage, outcome, notes);
    noteWarnings(program, notes);
    noteEmulation(program, outcome, notes);
    return notes;
}

void noteOnExperiment(Recording& recording, const Experiment& experiment, const Settings& settings) {
    for (std::string& text : spec::notesOnSlips(experiment, *recording.program, recording.plan)) {
        recording.notes.push_back({std::move(text)});
    }
    if (experiment.proposesLaunch()) {
        noteGuessedLaunch(recording, experiment, settings);
    }
}

void speakItsLanguage(Recording& recording) {
    const auto reword = [&](std::string& text) { text = inWordsOf(recording.program->language, std::move(text)); };
    for (Finding& finding : recording.findings) {
        reword(finding.message);
        reword(finding.remedy);
    }
    for (Note& note : recording.notes) {
        reword(note.text);
    }
    for (Clue& clue : recording.clues) {
        reword(clue.text);
    }
}

Note noteOnUnguardedRun(const std::string& why) {
    return {fmt::format("The kernels ran unmodified, so nothing was traced or checked. {}.", why), true};
}

} // namespace lanescope
