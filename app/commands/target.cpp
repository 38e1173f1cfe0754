#include "app/commands/target.h"

#include "app/commands/terminal.h"
#include "core/base/error.h"
#include "core/base/files_read.h"
#include "core/engine/cause/shrinking.h"
#include "core/experiment/slips/slips.h"

#include <fmt/core.h>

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

/// The options that give other settings. Empty if those hold data.
std::string optionsFor(const Settings& settings, const Settings& given) {
    const auto* generated = settings.input ? std::get_if<GeneratedInput>(&*settings.input) : nullptr;
    if ((settings.input && generated == nullptr) || !settings.buffers.empty()) {
        return {};
    }
    std::string options = generated != nullptr ? fmt::format(" --size {}", generated->size) : "";
    for (const auto& [name, value] : settings.parameters) {
        if (!given.parameters.contains(name) || given.parameters.at(name) != value) {
            options += fmt::format(" --set {}={}", name, value);
        }
    }
    return options;
}

/// An input that fits on a line is small enough as it is, and so is one that was fitted to a bare kernel.
std::shared_ptr<const Recording> withSmallestFailure(Engine& engine, const RunRequest& request,
                                                     const std::shared_ptr<const Recording>& recording) {
    const bool isFitted = request.experiment.proposesLaunch() && !request.settings.input;
    const std::size_t shortInput = isFitted ? 4096 : 32;
    const auto isLong = [&](const Buffer& buffer) { return buffer.isInput && buffer.length > shortInput; };
    if (!canShrink(request, *recording) || std::ranges::none_of(recording->plan.buffers, isLong)) {
        return recording;
    }
    const Shrinking smallest = shrinkFailure(engine, request, *recording, ProgressLine().supervision());
    auto noted = std::make_shared<Recording>(*recording);
    const std::string options = smallest.settings ? optionsFor(*smallest.settings, request.settings) : "";
    noted->notes.push_back({smallest.text + (options.empty() ? "" : fmt::format(" Try{}.", options))});
    return noted;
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
    RunRequest request{.experiment = experimentOf(options),
                       .settings = settingsOf(options),
                       .thoroughness =
                           purpose == Purpose::Check ? Thoroughness::Everything : Thoroughness::UntilFinding,
                       .forPicture = purpose == Purpose::Draw || purpose == Purpose::Keep,
                       .needsShapes = purpose == Purpose::ShapedResult || !options.expected.empty(),
                       .seeksCause = true};
    // What is known to be an input is refused before the run.
    if (options.inputFile) {
        FilesRead::note(*options.inputFile);
    }
    for (const auto& [buffer, file] : options.bufferFiles) {
        FilesRead::note(file);
    }
    for (const auto& [buffer, expectation] : options.expected) {
        FilesRead::note(expectation.file);
    }
    protectInputsFrom(outputs);
    Engine engine;
    request.device = deviceOf(options, engine);
    SavedRecording saved{.recording = engine.run(request, ProgressLine().supervision()),
                         .explanation = request.experiment.explanation};
    if (purpose == Purpose::Draw) {
        // A picture has no room for notes, and a caption that is missing from it needs one.
        for (const std::string& note :
             spec::notesOnSlips(request.experiment, *saved.recording->program, saved.recording->plan)) {
            warn(note);
        }
    }
    if (purpose == Purpose::Check) {
        saved.recording = withSmallestFailure(engine, request, saved.recording);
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
