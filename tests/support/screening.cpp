#include "tests/support/screening.h"

#include "core/engine/coverage.h"
#include "core/engine/runner.h"
#include "core/engine/worker_pool.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

namespace lanescope {
namespace {

RunOutcome checkWith(Screening screening, const Plan& plan, std::size_t tracedGroups) {
    static const DeviceInfo& device = testDevice();
    static WorkerPool workers;
    static ProgramStore programs;
    static FragileSources fragile;
    const Supervision supervision;
    Coverage coverage = pictureCoverage(plan, OtherGroups::CheckAll);
    for (GroupRange& traced : coverage.traced) {
        traced.count = std::min(traced.count, tracedGroups);
    }
    coverage.screening = screening;
    Runner runner(device, workers.workerFor(device, supervision), programs, fragile, supervision);
    RunOutcome outcome = runner.tryOut(plan, coverage).first;
    EXPECT_EQ(fragile.size(), 0U) << "The device's optimiser crashed.";
    fragile.clear();
    return outcome;
}

/// Examples and counts are left out, since the values that racing groups read differ from run to run.
std::string causesIn(const RunOutcome& outcome) {
    std::string causes;
    for (const Finding& finding : outcome.findings) {
        causes += fmt::format("{} on line {}\n", nameOf(finding.kind), finding.locations.front().line);
    }
    return causes;
}

} // namespace

ScreenTrial compareScreenWithLog(const Plan& plan, std::size_t tracedGroups) {
    const RunOutcome screened = checkWith(Screening::WhereverPossible, plan, tracedGroups);
    const RunOutcome logged = checkWith(Screening::Never, plan, tracedGroups);
    EXPECT_EQ(causesIn(screened), causesIn(logged));
    for (PassIndex index; logged.findings.empty() && index < screened.passes.endKey(); ++index) {
        const PassOutcome& pass = screened.passes[index];
        EXPECT_EQ(pass.checkedGroups, logged.passes[index].checkedGroups);
        EXPECT_EQ(pass.groupsCommunicate, logged.passes[index].groupsCommunicate);
        EXPECT_TRUE(pass.changes.writtenBits == logged.passes[index].changes.writtenBits);
        // The order of atomics, and unset bytes that are copied and never used, may differ from run to run.
        if (pass.groupsCommunicate || !pass.passedScreen) {
            break;
        }
        EXPECT_TRUE(pass.changes.values == logged.passes[index].changes.values);
    }
    return {screened.passes.back().passedScreen, !logged.findings.empty()};
}

} // namespace lanescope
