#include "core/engine/shaping.h"

#include "core/recording/completeness.h"
#include "core/recording/shape/shapes.h"

#include <algorithm>
#include <numeric>

namespace lanescope {
namespace {

SampleTrace traceFirstGroup(Runner& runner, const Recording& recording, PassIndex pass) {
    constexpr std::size_t traceWords = std::size_t{1} << 20;
    return {runner.retrace(recording, pass, {0, 1}, traceWords), recording.plan.passes[pass].range};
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

} // namespace

void giveShapes(Runner& runner, const RunRequest& request, Recording& recording) {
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
