// Oclgrind is an independent judge of races. With any one barrier of a lesson taken out, both must agree.

#include "core/base/files.h"
#include "tests/support/running.h"
#include "tests/support/scratch_folder.h"

#include <QProcess>
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>

namespace lanescope {
namespace {

std::string simulatedBytes(std::span<const std::byte> bytes) {
    std::string text = fmt::format("<size={} uchar>", bytes.size());
    for (const std::byte byte : bytes) {
        text += fmt::format(" {}", std::to_integer<int>(byte));
    }
    return bytes.empty() ? "<size=8 uchar fill=0>" : text;
}

std::string simulationOf(const Pass& pass, const BufferStates& before) {
    std::string text = fmt::format("program.cl\n{}\n{}\n{}\n", pass.kernel, fmt::join(pass.range.global, " "),
                                   fmt::join(pass.range.local, " "));
    for (const PassArgument& argument : pass.arguments) {
        if (const auto* buffer = std::get_if<BufferIndex>(&argument)) {
            text += simulatedBytes(before[*buffer].values.bytes());
        } else if (const auto* local = std::get_if<LocalArgument>(&argument)) {
            text += fmt::format("<size={}>", local->bytes);
        } else if (const auto* value = std::get_if<ValueArgument>(&argument)) {
            text += simulatedBytes(value->bytes);
        } else {
            text += "<null>";
        }
        text += '\n';
    }
    return text;
}

bool oclgrindFindsRace(const Recording& recording) {
    const ScratchFolder folder;
    std::string program;
    for (const SourceFile& file : recording.plan.source.files) {
        program += file.text + "\n";
    }
    writeFile(folder.path() / "program.cl", program);
    const std::string options = fmt::format("-cl-opt-disable {}", fmt::join(recording.plan.source.options, " "));

    for (PassIndex pass; pass < recording.passes.endKey(); ++pass) {
        writeFile(folder.path() / "pass.sim", simulationOf(recording.plan.passes[pass], recording.passes[pass].before));
        QProcess oclgrind;
        oclgrind.setWorkingDirectory(QString::fromStdString(folder.path()));
        oclgrind.start("oclgrind-kernel",
                       {"--data-races", "--build-options", QString::fromStdString(options), "pass.sim"});
        EXPECT_TRUE(oclgrind.waitForFinished(-1));
        const QByteArray report = oclgrind.readAllStandardError();
        EXPECT_EQ(oclgrind.exitCode(), 0) << report.toStdString();
        if (report.contains("data race")) {
            return true;
        }
    }
    return false;
}

/// Oclgrind has no sub-groups, and takes look-back for a race.
bool canBeJudged(const Experiment& lesson) {
    return !lesson.isPitfall && lesson.id.find("subgroup") == std::string::npos && lesson.id != "scan/look-back";
}

TEST(RemovingABarrier, GivesTheRaceVerdictOfOclgrind) {
    requireSecondDevice();
    const std::vector<std::string> sample{"reduce/sequential", "reduce/unrolled", "histogram/local"};
    constexpr std::string_view call = " barrier(";
    std::size_t races = 0;
    std::size_t removals = 0;
    for (const Experiment& lesson : catalogue()) {
        if (isThorough() ? !canBeJudged(lesson) : std::find(sample.begin(), sample.end(), lesson.id) == sample.end()) {
            continue;
        }
        const auto signaturesOf = [](const ProgramSource& source) {
            return sharedEngine().inspect(source, testDevice());
        };
        const Plan whole = makePlan(lesson, {}, signaturesOf, testDevice(), sharedEngine().planRunner(testDevice()));
        if (std::none_of(whole.source.files.begin(), whole.source.files.end(),
                         [&](const SourceFile& file) { return file.text.find(call) != std::string::npos; })) {
            continue;
        }
        const auto intact = runPlan(whole);
        EXPECT_EQ(findingsOf(*intact), "") << lesson.id;
        EXPECT_FALSE(oclgrindFindsRace(*intact)) << lesson.id;
        for (std::size_t file = 0; file < whole.source.files.size(); ++file) {
            const std::string& text = whole.source.files[file].text;
            for (std::size_t at = text.find(call); at != std::string::npos; at = text.find(call, at + 1)) {
                Plan plan = whole;
                plan.source.files[file].text.replace(at, call.size(), " (void)(");
                const auto recording = runPlan(plan);
                const bool race = std::any_of(recording->findings.begin(), recording->findings.end(),
                                              [](const Finding& finding) { return finding.kind == FindingKind::Race; });
                EXPECT_EQ(race, oclgrindFindsRace(*recording))
                    << lesson.id << " without line " << 1 + std::count(text.data(), text.data() + at, '\n') << " of "
                    << whole.source.files[file].name << "\n"
                    << findingsOf(*recording) << notesOf(*recording);
                races += race ? 1 : 0;
                ++removals;
            }
        }
    }
    EXPECT_GT(races, 0U);
    RecordProperty("races", fmt::format("{} of {}", races, removals));
}

} // namespace
} // namespace lanescope
