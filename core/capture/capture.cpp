#include "core/capture/capture.h"

#include "core/base/files.h"
#include "core/capture/cuda_build.h"
#include "core/capture/program_files.h"
#include "core/capture/replay.h"
#include "core/data/number_text.h"
#include "core/engine/engine.h"
#include "core/engine/fingerprint.h"
#include "core/engine/read_back.h"
#include "core/engine/worker_pool.h"
#include "core/experiment/authoring.h"
#include "core/experiment/file/definition_file.h"
#include "core/experiment/file/new_files.h"
#include "core/experiment/plan/launch.h"
#include "core/program/language.h"
#include "core/program/several_programs.h"
#include "core/recording/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <unistd.h>

namespace lanescope {
namespace {

constexpr auto capturedExperimentName = "experiment.toml";

void prepareCaptureFolder(const std::filesystem::path& folder) {
    std::error_code error;
    if (exists(symlink_status(folder / capturedExperimentName, error))) {
        throw InputError(
            fmt::format("{} already holds an experiment. Choose another folder, or remove that one.", folder.string()));
    }
    create_directories(folder, error);
    if (error || ::access(folder.c_str(), W_OK) != 0) {
        throw InputError(fmt::format("Cannot write in {}: {}.", folder.string(),
                                     error ? error.message() : std::generic_category().message(errno)));
    }
}

/// An interpreter's name says less than its script's.
std::string titleOf(const capture::HostCommand& command) {
    if (const auto cuda = capture::cudaCommandOf(command.words)) {
        return std::filesystem::path(cuda->sources.front()).filename();
    }
    const bool isScript = command.words.size() > 1 && command.words[1].ends_with(".py");
    return std::filesystem::path(command.words[isScript ? 1 : 0]).filename();
}

/// `#if` may make the kernels depend on the device, so they are read as the program's own device saw them.
DeviceInfo deviceNamedOrDefault(Engine& engine, const std::string& name) {
    DeviceInfo usual = engine.findDevice();
    if (usual.name == name) {
        return usual;
    }
    const std::vector<DeviceInfo> devices = engine.scanDevices().devices;
    const auto same = std::ranges::find(devices, name, &DeviceInfo::name);
    return same != devices.end() ? *same : usual;
}

std::string capturedFingerprint(const Experiment& experiment, const ProgramMap& program, const DeviceInfo& device) {
    const auto kernels = [&](const ProgramSource&) { return program.kernels; };
    return fingerprintOf(makePlan(experiment, {}, kernels, device), program);
}

std::string explanationOf(const CaptureReport& report, const std::string& device) {
    std::string text = fmt::format("Captured on {}, with {} of the program's {} launches.\n", device,
                                   report.capturedLaunches, report.launches);
    for (const std::string& note : report.notes) {
        text += "\n- " + note;
    }
    return text;
}

/// A CUDA source may hold kernels that Lanescope cannot run. They matter only if they were launched.
ProgramSource withLaunchedKernels(ProgramSource source, const capture::Journal& journal) {
    if (languageOf(source) == Language::Cuda) {
        std::set<std::string> names;
        for (const journal::Launch* launch : journal.launches()) {
            names.insert(launch->kernel);
        }
        source.kernels.assign(names.begin(), names.end());
    }
    return source;
}

void writeCapturedExperiment(const CaptureRequest& request, const capture::Journal& journal, CaptureReport& report) {
    spec::Definition definition{.title = titleOf(request.command)};
    NewFiles files(request.folder);
    const auto programs = capture::writePrograms(journal, files, definition, report.notes);
    const std::string& deviceName = journal.launches().front()->device;
    const auto experiment = [&] { return experimentOf(definition, absolute(request.folder)); };
    Engine engine;
    const DeviceInfo device = deviceNamedOrDefault(engine, deviceName);
    const auto program = engine.mapOf(withLaunchedKernels(programOf(experiment(), {}, device), journal), device);
    const std::vector<KernelSignature>& kernels = program->kernels;
    const auto kernelOf = [&](const journal::Launch& launch) -> const KernelSignature& {
        const std::string renamed = nameInProgram(launch.kernel, programs.at(launch.program));
        const bool isRenamed = std::ranges::count(kernels, renamed, &KernelSignature::name) > 0;
        return spec::kernelNamed(isRenamed ? renamed : launch.kernel, kernels);
    };
    capture::writeReplay(journal, kernelOf, files, definition, report.notes);
    report.capturedLaunches = journal.launches().size();
    if (definition.readBack) {
        definition.readBack->device = device.name == deviceName ? deviceWithDriver(device) : deviceName;
        try {
            definition.readBack->fingerprint = capturedFingerprint(experiment(), *program, device);
            report.device = device;
        } catch (const Error& error) {
            report.notes.push_back(fmt::format("The experiment does not run as it is. {}", error.what()));
        }
    }
    definition.explanation = explanationOf(report, deviceName);
    const std::filesystem::path file = request.folder / files.nameFor(capturedExperimentName);
    writeFile(file, spec::definitionText(definition));
    files.keep();
    report.experiment = file;
}

void noteEnding(const capture::Journal& journal, CaptureReport& report) {
    const capture::HostEnding& ending = report.ending;
    if (report.launches == 0 || (ending.signal == 0 && !ending.wasStopped)) {
        return;
    }
    report.notes.push_back(
        fmt::format("The program {} after launch {}, of `{}`.",
                    ending.wasStopped ? "was stopped" : fmt::format("crashed ({})", ::strsignal(ending.signal)),
                    report.launches, journal.tally.lastKernel.data()));
}

void convertJournals(const CaptureRequest& request, const std::vector<capture::Journal>& journals,
                     CaptureReport& report) {
    if (journals.empty()) {
        report.notes.emplace_back("The program did not use OpenCL, or used an ICD loader that has no layers. In that "
                                  "case, set LD_PRELOAD to the system's libOpenCL.so.1.");
        return;
    }
    const capture::Journal& journal = *std::ranges::max_element(journals, {}, [](const capture::Journal& each) {
        return std::pair(!each.launches().empty(), each.tally.launches);
    });
    report.launches = journal.tally.launches;
    report.notes.insert(report.notes.end(), journal.remarks.begin(), journal.remarks.end());
    noteEnding(journal, report);
    if (std::ranges::count_if(journals, [](const capture::Journal& each) { return each.tally.launches > 0; }) > 1) {
        report.notes.emplace_back("Several processes launched kernels. Only the one with the most is captured.");
    }
    if (!journal.launches().empty()) {
        writeCapturedExperiment(request, journal, report);
    } else if (report.launches == 0) {
        report.notes.emplace_back("The program launched no kernel.");
    } else if (journal.remarks.empty()) {
        report.notes.push_back(fmt::format("No launch was selected. The program's last was number {}, of `{}`.",
                                           report.launches, journal.tally.lastKernel.data()));
    }
}

/// A program that looks through all devices for a GPU never asks for one, so it can be told only by its giving up.
bool gaveUpForLackOfGpu(const std::vector<capture::Journal>& journals) {
    return std::ranges::any_of(journals, [](const capture::Journal& each) { return each.tally.sawNoGpu; }) &&
           std::ranges::none_of(journals, [](const capture::Journal& each) { return each.tally.madeContext; });
}

capture::HostEnding runCaptured(capture::HostCommand command, const std::filesystem::path& journalFolder) {
    const auto cuda = capture::cudaCommandOf(command.words);
    if (!cuda) {
        return capture::runHost(command, capture::layerVariables(journalFolder));
    }
    command.words = capture::buildCudaProgram(*cuda, journalFolder);
    return capture::runHost(command, {{journal::folderVariable, journalFolder}});
}

/// Gives nothing if the program is worth another run, in which the stand-in poses as a GPU from the start.
std::optional<CaptureReport> attemptCapture(const CaptureRequest& request, const journal::Instructions& instructions) {
    const capture::JournalFolder folder(instructions);
    CaptureReport report{.ending = runCaptured(request.command, folder.path())};
    try {
        const std::vector<capture::Journal> journals = folder.read();
        if (instructions.posesFromStart) {
            report.notes.emplace_back("The program found no GPU among the devices and used none, so it was run again.");
        } else if (!report.ending.wasStopped && gaveUpForLackOfGpu(journals)) {
            return std::nullopt;
        }
        convertJournals(request, journals, report);
    } catch (const std::exception& error) {
        report.notes.push_back(fmt::format("The experiment cannot be written. {}", error.what()));
        report.capturedLaunches = 0;
        report.failed = true;
    }
    return report;
}

} // namespace

void selectLaunchRange(std::string_view range, LaunchSelection& selection) {
    const auto numberOr = [](std::string_view text, std::uint64_t usual) {
        const auto parsed = parseNumber(ScalarType::ULong, text);
        return text.empty() ? usual : parsed.misfit == Misfit::None ? parsed.value.bits : 0;
    };
    const std::size_t dash = range.find('-');
    selection.first = numberOr(range.substr(0, dash), 1);
    selection.last = numberOr(range.substr(dash + 1), UINT64_MAX);
    if (selection.first == 0 || selection.last < selection.first) {
        throw InputError(
            fmt::format("{} is not a range of launches, such as 3, 3-10 or 3-. They count from 1.", quoteText(range)));
    }
}

CaptureReport captureProgram(const CaptureRequest& request) {
    prepareCaptureFolder(request.folder);
    journal::Instructions instructions{request.selection, WorkerPool().find(request.device, {}).name};
    if (const auto cuda = capture::cudaCommandOf(request.command.words)) {
        instructions.device = request.device;
        instructions.buildOptions = cuda->options;
    }
    const off_t inputStart = ::lseek(STDIN_FILENO, 0, SEEK_CUR);
    if (auto report = attemptCapture(request, instructions)) {
        return std::move(*report);
    }
    // This fails, harmlessly, unless the input is a file.
    ::lseek(STDIN_FILENO, inputStart, SEEK_SET);
    instructions.posesFromStart = true;
    return attemptCapture(request, instructions).value();
}

std::vector<std::string> replayCapture(const CaptureReport& report) {
    if (!report.device || report.experiment.empty() || report.ending.wasStopped) {
        return {};
    }
    try {
        const auto replay = Engine().run(
            {.experiment = openExperiment(report.experiment.string()), .device = *report.device, .forPicture = false});
        if (!replay->findings.empty()) {
            return {fmt::format("The replay has {}. See: lanescope check {}",
                                countOf(replay->findings.size(), "finding"), report.experiment.string())};
        }
        return replay->verdict ? replay->verdict->remarks : std::vector<std::string>();
    } catch (const Error& error) {
        return {fmt::format("The experiment could not be replayed. {}", error.what())};
    }
}

} // namespace lanescope
