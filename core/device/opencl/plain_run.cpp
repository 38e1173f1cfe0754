#include "core/device/opencl/plain_run.h"

#include "core/device/launch_limits.h"
#include "core/device/opencl/activities.h"
#include "core/device/opencl/whole_launch.h"

#include <algorithm>

namespace lanescope {
namespace {

Activity runningUnguarded(const PlainRun& request, const Build& build, PassIndex pass) {
    const Plan& plan = request.workload.plan;
    Activity activity = runningPass(plan, pass, 0);
    activity.optimized = build.fragile;
    activity.patienceSeconds = patienceWhenKnownToEnd;
    if (!request.knownToEnd) {
        const std::size_t size = std::max(longestBuffer(plan), plan.passes[pass].range.itemCount());
        activity.patienceSeconds = static_cast<std::uint32_t>(8 + (size >> 20));
        activity.hint = "The kernel ran without guards, so look for an endless loop, an access out of bounds or a "
                        "barrier that some work-items skip.";
    }
    return activity;
}

} // namespace

RunOutcome runPlain(DeviceSession& session, const PlainRun& request, const Announce& announce) {
    const Workload& workload = request.workload;
    const Build build = plainBuild(session, workload, announce);
    DeviceBuffers buffers(session, workload.plan);
    buffers.upload();
    session.takePrinted();
    RunOutcome outcome;
    const auto transferBefore = [&](PassIndex pass) {
        for (const Transfer& transfer : workload.plan.transfersBefore(pass)) {
            outcome.transferred[pass].writtenBits[transfer.target] = std::nullopt;
        }
        outcome.transferred[pass].values = buffers.transfer(workload.plan.transfersBefore(pass));
    };
    for (PassIndex index; index < workload.plan.passes.endKey(); ++index) {
        const Pass& pass = workload.plan.passes[index];
        announce(runningUnguarded(request, build, index));
        transferBefore(index);
        WholeLaunch launch(session, workload, pass, buffers, build);
        launch.enqueue();
        session.queue().finish();
        outcome.passes.add({.changes = {buffers.snapshot(pass)}, .output = session.takePrinted()});
    }
    transferBefore(workload.plan.passes.endKey());
    return outcome;
}

} // namespace lanescope
