#include "app/commands/commands.h"
#include "app/commands/diagnosis.h"
#include "app/commands/json.h"
#include "app/commands/target.h"
#include "app/commands/terminal.h"
#include "core/base/error.h"
#include "core/data/data_file.h"
#include "core/engine/device_scan.h"
#include "core/program/words.h"
#include "core/recording/completeness.h"
#include "core/recording/faulty.h"
#include "core/recording/shape/shapes.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope {
namespace {

std::vector<std::size_t> usedDimensions(const Extent& extent, const NdRange& range) {
    return {extent.begin(), extent.begin() + range.dimensions};
}

Json buffersJson(const Plan& plan, const BufferStates& states) {
    auto buffers = Json::object();
    for (BufferIndex buffer; buffer < states.endKey(); ++buffer) {
        buffers[plan.buffers[buffer].name] = arrayJson(states[buffer].values);
    }
    return buffers;
}

Json passJson(const Recording& recording, const std::optional<Timings>& timings, PassIndex index) {
    const auto& pass = recording.plan.passes[index];
    const auto& record = recording.passes[index];
    auto traced = Json::array();
    for (const auto group : record.trace->groups) {
        traced.push_back(group.value);
    }
    return {{"kernel", pass.kernel},
            {"global_size", usedDimensions(pass.range.global, pass.range)},
            {"local_size", usedDimensions(pass.range.local, pass.range)},
            {"checked_groups", record.checkedGroups},
            {"traced_groups", std::move(traced)},
            {"device_us", timings ? Json(timings->passes[index].median) : Json()},
            {"printed", record.output},
            {"buffers", buffersJson(recording.plan, record.after)}};
}

void printRunJson(const Recording& recording, const std::optional<Timings>& timings) {
    auto report = diagnosisJson(recording);
    report["result"] = arrayJson(recording.result);
    if (!recording.plan.closingTransfers.empty()) {
        report["final_buffers"] = buffersJson(recording.plan, recording.finalBuffers);
    }
    printJson(report, "passes", recording.passes.size(),
              [&](std::size_t pass) { return passJson(recording, timings, PassIndex(pass)); });
}

/// All of a short array, and both ends of a long one.
std::string previewOf(const Array& array) {
    constexpr std::size_t shownAtEachEnd = 8;
    const auto spelled = [&](std::size_t first, std::size_t length) {
        auto text = toText(array.slice(first, length));
        std::ranges::replace(text, '\n', ' ');
        return text;
    };
    if (array.size() <= 4 * shownAtEachEnd) {
        return array.empty() ? "(empty)" : spelled(0, array.size());
    }
    return fmt::format("{}… {}({} values)", spelled(0, shownAtEachEnd),
                       spelled(array.size() - shownAtEachEnd, shownAtEachEnd), array.size());
}

void printPasses(const Recording& recording, const std::optional<Timings>& timings) {
    std::vector<TableRow> rows{{"Pass", "Kernel", "Work-items", "Group size", "Groups checked",
                                !timings              ? ""
                                : timings->translated ? "Device time, translated"
                                                      : "Device time"}};
    for (std::string& heading : rows.front()) {
        heading = inWordsOf(recording.program->language, heading);
    }
    std::string printed;
    for (PassIndex index; index < recording.passes.endKey(); ++index) {
        const auto& pass = recording.plan.passes[index];
        const auto sizes = [&](const Extent& extent) {
            return fmt::format("{}", fmt::join(usedDimensions(extent, pass.range), " × "));
        };
        rows.push_back({std::to_string(index.value + 1), pass.kernel, sizes(pass.range.global), sizes(pass.range.local),
                        fmt::format("{} of {}", recording.passes[index].checkedGroups, pass.range.groupCount()),
                        timings ? fmt::format("{:.1f} µs", timings->passes[index].median) : ""});
        printed += recording.passes[index].output;
    }
    if (!recording.passes.empty()) {
        printTable(rows);
        print("\n");
    }
    if (!printed.empty()) {
        print(fmt::format("The kernels printed:\n{}\n", printed));
    }
}

/// The input and the result or, where the target does not name both, every buffer.
void printValues(const Recording& recording) {
    const auto& plan = recording.plan;
    const bool namesBoth = plan.result && std::ranges::any_of(plan.buffers, &Buffer::isInput);
    std::vector<TableRow> rows;
    for (BufferIndex index; index < plan.buffers.endKey(); ++index) {
        const auto& buffer = plan.buffers[index];
        if (!namesBoth && !(plan.result && plan.result->buffer == index)) {
            rows.push_back({buffer.name, previewOf(recording.finalBuffers[index].values)});
        } else if (buffer.isInput && buffer.initial) {
            rows.push_back({"Input", previewOf(*buffer.initial)});
        }
    }
    if (plan.result) {
        rows.push_back({"Result", previewOf(recording.result)});
    }
    printTable(rows);
    print("\n");
}

void printRunTables(const Recording& recording, const std::optional<Timings>& timings) {
    print(fmt::format("{}, on {}\n\n", recording.plan.title, fullNameOf(recording.device)));
    printPasses(recording, timings);
    printValues(recording);
    if (recording.verdict) {
        print(verdictText(*recording.verdict) + "\n");
    }
    printFindings(recording);
}

void saveResult(const Recording& recording, const std::filesystem::path& path) {
    if (!recording.plan.result) {
        throw InputError(
            "--output needs a result, and the target names no buffer as its result. --json lists every buffer.");
    }
    if (std::ranges::count(recording.findings, FindingKind::RunawayLoop, &Finding::kind) > 0) {
        warn(fmt::format("{} was not written, because the run was stopped before its end.", path.string()));
        return;
    }
    saveArray(path, recording.result, shapeOfResult(recording));
}

} // namespace

ExitStatus runCommand(const RunOptions& options, const RunOutputs& outputs, Format format) {
    if (!outputs.result.empty()) {
        requireArrayFormat(outputs.result);
    }
    const bool keeps = !outputs.recording.empty();
    if (keeps && !isRecordingFile(outputs.recording)) {
        throw InputError("--save writes a recording, so the file's name must end in .lanescope.");
    }
    const auto saved = recordTarget(options,
                                    keeps                    ? Purpose::Keep
                                    : outputs.result.empty() ? Purpose::Result
                                                             : Purpose::ShapedResult,
                                    {outputs.recording, outputs.result});
    const auto& recording = saved.recording;
    if (keeps) {
        saveRecording(outputs.recording, saved);
    }
    if (!outputs.result.empty()) {
        saveResult(*recording, outputs.result);
    }
    if (format == Format::Json) {
        printRunJson(*recording, saved.timings);
    } else {
        printRunTables(*recording, saved.timings);
    }
    if (isFaulty(*recording)) {
        return ExitStatus::Faulty;
    }
    return leftGroupsOut(*recording) ? ExitStatus::Incomplete : ExitStatus::Fine;
}

} // namespace lanescope
