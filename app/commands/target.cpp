#include "app/commands/target.h"

#include "app/commands/terminal.h"
#include "core/base/error.h"
#include "core/base/files_read.h"
#include "core/engine/engine.h"
#include "core/experiment/slips/slips.h"

#include <algorithm>

namespace lanescope {
namespace {

/// A recording is worth keeping even if the unmodified kernels then fail.
std::optional<Timings> timeIfPossible(Engine& engine, const Recording& recording) {
    try {
        ProgressLine progress;
        return engine.time(recording, progress.supervision());
    } catch (const Error& error) {
        warn(std::string("The recording has no timings. ") + error.what());
        return std::nullopt;
    }
}

void protectInputsFrom(const std::vector<std::filesystem::path>& outputs) {
    std::ranges::for_each(outputs, FilesRead::protectFrom);
}

SavedRecording loadOrRun(const RunOptions& options, Purpose purpose,
                         const std::vector<std::filesystem::path>& outputs) {
    if (originOf(options.target) == Origin::Recording) {
        if (!options.isBare()) {
            throw InputError("A recording is not run again, so it takes no device, input or parameters.");
        }
        return loadRecording(options.target);
    }
    RunRequest request{.experiment = openExperiment(options.target),
                       .settings = settingsOf(options),
                       .checkEverything = purpose == Purpose::Check,
                       .forPicture = purpose == Purpose::Draw || purpose == Purpose::Keep,
                       .needsShapes = purpose == Purpose::ShapedResult};
    // What is known to be an input is refused before the run.
    if (options.inputFile) {
        FilesRead::note(*options.inputFile);
    }
    for (const auto& [buffer, file] : options.bufferFiles) {
        FilesRead::note(file);
    }
    protectInputsFrom(outputs);
    Engine engine;
    request.device = engine.findDevice(options.device);
    SavedRecording saved{.recording = engine.run(request, ProgressLine().supervision()),
                         .explanation = request.experiment.explanation};
    if (purpose == Purpose::Draw) {
        // A picture has no room for notes, and a caption that is missing from it needs one.
        for (const std::string& note :
             spec::notesOnSlips(request.experiment, *saved.recording->program, saved.recording->plan)) {
            warn(note);
        }
    }
    if (purpose == Purpose::Keep) {
        saved.timings = timeIfPossible(engine, *saved.recording);
    }
    return saved;
}

} // namespace

SavedRecording recordTarget(const RunOptions& options, Purpose purpose,
                            const std::vector<std::filesystem::path>& outputs) {
    const FilesRead filesRead;
    SavedRecording saved = loadOrRun(options, purpose, outputs);
    protectInputsFrom(outputs);
    return saved;
}

} // namespace lanescope
