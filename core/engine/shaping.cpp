#include "core/engine/shaping.h"

#include "core/engine/coverage.h"
#include "core/recording/completeness.h"
#include "core/recording/shape/flat_launch.h"
#include "core/recording/shape/shapes.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lanescope {
namespace {

constexpr std::size_t sampleWords = std::size_t{1} << 20;

SampleTrace traceFirstGroup(Runner& runner, const Recording& recording, PassIndex pass) {
    return {runner.retrace(recording, pass, {0, 1}, sampleWords), recording.plan.passes[pass].range};
}

/// A smaller group may compute nonsense, but its addresses move as before, and the guards keep it from harm.
SampleTrace traceSmallGroup(Runner& runner, Recording recording, PassIndex pass) {
    Pass& launch = recording.plan.passes[pass];
    const auto kernel = std::ranges::find(recording.program->kernels, launch.kernel, &KernelSignature::name);
    if (launch.range.dimensions == 1 || kernel->requiredGroupSize[0] != 0 ||
        runner.programFor(recording.plan.source)->usesSubGroups) {
        return {recording.passes[pass].trace, launch.range};
    }
    for (std::size_t& side : launch.range.local) {
        constexpr std::size_t smallSide = 4;
        side = side % 2 == 0 ? std::gcd(side, smallSide) : side;
    }
    return traceFirstGroup(runner, recording, pass);
}

/// Only its trace tells that a launch of one dimension goes over an image. Its first groups then lie along the edge,
/// and may not even show how long a row is, so inner ones take their place.
void traceInnerGroups(Runner& runner, Recording& recording, PassIndex pass) {
    PassRecord& record = recording.passes[pass];
    const NdRange& range = recording.plan.passes[pass].range;
    const std::vector<GroupIndex>& traced = record.trace->groups;
    if (traced.empty() || traced.front() != GroupIndex() || traced.size() == range.groupCount() ||
        record.groupsCommunicate) {
        return;
    }
    const std::optional<std::size_t> columns = rowLengthOfIds(*record.trace, *recording.program, range);
    if (!columns) {
        return;
    }
    // An image is about square, if nothing else is known.
    const std::size_t width = *columns != 0 ? *columns : static_cast<std::size_t>(std::sqrt(range.itemCount()));
    const std::size_t across = std::max<std::size_t>(width / range.groupSize(), 1);
    const std::size_t rows = range.groupCount() / across;
    const std::size_t first = across * rows < traced.size() ? 0 : innerGroup({across, rows, 1}, traced.size());
    if (auto inner = runner.retrace(recording, pass, {first, traced.size()}, sampleWords); !inner->groups.empty()) {
        record.trace = std::move(inner);
    }
}

} // namespace

void giveShapes(Runner& runner, const RunRequest& request, Recording& recording) {
    if (request.forPicture && recording.findings.empty() && !recording.plan.aggregation &&
        recording.tracedShapes.empty()) {
        for (PassIndex pass; pass < recording.passes.endKey(); ++pass) {
            traceInnerGroups(runner, recording, pass);
        }
    }
    const auto supply = [&](PassIndex pass) {
        // For a picture, the first group has been tried already and takes too many steps.
        if (!request.forPicture) {
            if (SampleTrace whole = traceFirstGroup(runner, recording, pass); !whole.trace->groups.empty()) {
                return whole;
            }
        }
        return traceSmallGroup(runner, recording, pass);
    };
    // Findings and verdicts name cells as the window would.
    const bool namesCells = !recording.findings.empty() || (recording.verdict && recording.verdict->firstWrong);
    const bool mayTrace = (request.forPicture || request.needsShapes || namesCells) && wasGuarded(recording) &&
                          !hasFinding(recording, {FindingKind::RunawayLoop});
    findShapes(recording, mayTrace ? TraceSupplier(supply) : nullptr);
}

} // namespace lanescope
