#include "core/analysis/operation_count.h"

#include <algorithm>

namespace lanescope {

OperationCount countOperations(const ProgramMap& program, const Trace& trace) {
    OperationCount count;
    for (const Step& step : trace.steps) {
        const auto events = trace.eventsOf(step);
        const auto operations = std::count_if(events.begin(), events.end(), [&](const Event& event) {
            return program.sites[event.site].kind == SiteKind::Operation;
        });
        count.operations += operations;
        count.steps += operations != 0 ? 1 : 0;
    }
    return count;
}

OperationCount countOperations(const Recording& recording) {
    OperationCount total;
    for (const PassRecord& pass : recording.passes) {
        const OperationCount count = countOperations(*recording.program, *pass.trace);
        total.operations += count.operations;
        total.steps += count.steps;
    }
    return total;
}

} // namespace lanescope
