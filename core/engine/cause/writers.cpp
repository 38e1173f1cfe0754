#include "core/engine/cause/writers.h"

#include "core/engine/coverage.h"

namespace lanescope {

Coverage withFootprints(Coverage coverage, const RunRequest& request, const Plan& plan) {
    constexpr std::size_t mostElements = std::size_t{1} << 22;
    std::size_t elements = 0;
    for (const Buffer& buffer : plan.buffers) {
        elements += buffer.length;
    }
    const bool isAsked = request.seeksCause || !request.settings.expected.empty();
    coverage.keepsFootprints =
        isAsked && elements <= mostElements && !isKnownSafe(request.experiment, request.settings);
    return coverage;
}

Footprints takeFootprints(Runner& runner, const Plan& plan) {
    Coverage coverage = rerunCoverage(plan);
    coverage.keepsFootprints = true;
    return runner.record(plan, coverage).footprints;
}

std::optional<Footprint::Writer> findWriter(Runner& runner, const Recording& recording, BufferCell cell) {
    if (!recording.footprints.empty()) {
        const auto last = recording.footprints[cell.buffer].writerOf(cell.index);
        if (!last || last->pass < cell.before) {
            return last;
        }
    }
    if (cell.before == PassIndex()) {
        return std::nullopt;
    }
    Plan plan = recording.plan;
    plan.passes.resize(std::min<std::size_t>(cell.before.value, recording.passes.size()));
    plan.closingTransfers.clear();
    const Footprints footprints = takeFootprints(runner, plan);
    return footprints.empty() ? std::nullopt : footprints[cell.buffer].writerOf(cell.index);
}

} // namespace lanescope
