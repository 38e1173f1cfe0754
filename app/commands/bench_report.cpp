#include "app/commands/bench_report.h"

#include "app/commands/diagnosis.h"
#include "app/commands/terminal.h"
#include "core/base/files.h"
#include "core/recording/timing_remark.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope {
namespace {

std::string timeText(double microseconds) {
    constexpr double longest = 10'000;
    return microseconds < longest ? fmt::format("{:.1f} µs", microseconds)
                                  : fmt::format("{:.1f} ms", microseconds / 1000);
}

std::string rateText(double rate) {
    return fmt::format("{:.{}f}", rate, rate < 0.1 ? 3 : 1);
}

std::string spreadText(const Duration& time) {
    return fmt::format("{} ±{:.0f}%", timeText(time.median),
                       time.median > 0 ? 50 * (time.high - time.low) / time.median : 0);
}

std::string outcomeText(const Measurement& measurement) {
    if (!measurement.timings) {
        return "unsafe to time";
    }
    const auto& verdict = measurement.verdict;
    return fmt::format("{}{}{}",
                       !verdict             ? "no reference"
                       : verdict->verified  ? "verified"
                       : verdict->undecided ? "not verified"
                                            : "WRONG",
                       remarkOn(*measurement.timings), measurement.isOverhead ? ", too small" : "");
}

TableRow summaryRow(const SurveyResult& result) {
    const Measurement& measurement = result.measurement;
    if (!measurement.timings) {
        return {result.target, std::to_string(measurement.size), "", "", "", "", "", outcomeText(measurement)};
    }
    return {result.target,
            std::to_string(measurement.size),
            spreadText(measurement.timings->wall),
            timeText(measurement.deviceMicroseconds()),
            timeText(measurement.gapMicroseconds()),
            rateText(measurement.gbPerSecond()),
            measurement.serialMicroseconds ? timeText(*measurement.serialMicroseconds) : "",
            outcomeText(measurement)};
}

/// A column after GB/s, if any experiment declares its operations.
void addOperationRates(std::vector<TableRow>& rows, const Survey& report) {
    const auto rateOf = [](const SurveyResult& result) { return result.measurement.gigaOperationsPerSecond(); };
    if (std::ranges::none_of(report.results, [&](const SurveyResult& result) { return rateOf(result) > 0; })) {
        return;
    }
    const auto column = std::ranges::find(rows.front(), "GB/s") - rows.front().begin() + 1;
    rows.front().insert(rows.front().begin() + column, "Gop/s");
    for (std::size_t index = 0; index < report.results.size(); ++index) {
        const double rate = rateOf(report.results[index]);
        rows[index + 1].insert(rows[index + 1].begin() + column, rate > 0 ? rateText(rate) : "");
    }
}

void printStages(const Measurement& measurement, const Timings& timings) {
    std::vector<TableRow> rows{{"Stage", "Kernel", "Device time"}, {"Upload", "", spreadText(timings.upload)}};
    for (PassIndex pass; pass < timings.passes.endKey(); ++pass) {
        rows.push_back({fmt::format("Pass {}", pass.value + 1), measurement.passes[pass].kernel,
                        spreadText(timings.passes[pass])});
    }
    rows.push_back({"Read back", "", spreadText(timings.readBack)});
    print("\n");
    printTable(rows);
}

void printBenchRemarks(const Survey& report) {
    bool anyOverhead = false;
    bool anyEmulated = false;
    for (const auto& [target, settings, measurement] : report.results) {
        anyOverhead |= measurement.isOverhead;
        anyEmulated |= measurement.timings && measurement.timings->emulated;
        if (measurement.verdict && !measurement.verdict->verified) {
            print(fmt::format("\n{}: {}", target, verdictText(*measurement.verdict)));
        }
        for (const Finding& finding : measurement.findings) {
            print(fmt::format("\n{}: {}: {}\n", target, nameOf(finding.kind), finding.message));
        }
    }
    if (anyOverhead) {
        print("\nToo small: these launches measure little but overhead. Try a larger --size.\n");
    }
    if (anyEmulated) {
        print("\nEmulated: the device lacks something that the kernels use, so the times include emulation and "
              "guards.\n");
    }
}

} // namespace

void printBenchTables(const Survey& report) {
    print(fmt::format("{} copies {} at {} GB/s, and a launch takes {}.\n\n", report.device,
                      formatBytes(report.baseline.copiedBytes), rateText(report.baseline.copyGbPerSecond),
                      timeText(report.baseline.launchMicroseconds)));
    std::vector<TableRow> rows{{"Target", "Size", "Wall", "Kernels", "Gaps", "GB/s", "Serial CPU", "Result"}};
    for (const SurveyResult& result : report.results) {
        rows.push_back(summaryRow(result));
    }
    addOperationRates(rows, report);
    printTable(rows);
    if (report.results.size() == 1 && report.results.front().measurement.timings) {
        printStages(report.results.front().measurement, report.results.front().measurement.timings.value());
    }
    printBenchRemarks(report);
}

} // namespace lanescope
