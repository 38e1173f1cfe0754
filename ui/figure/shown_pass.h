#pragma once

#include "ui/figure/scene.h"

namespace lanescope::diagram {

/// One pass of a scene at one moment, whichever picture shows it.
struct ShownPass {
    /// Both must outlive it.
    ShownPass(const Scene& shown, const Moment& now, PassIndex pass)
        : scene(shown), moment(now), recording(shown.recording()), program(*recording.program),
          trace(*recording.passes[pass].trace), range(recording.plan.passes[pass].range), flow(shown.flow(pass)) {
        if (const std::optional<StepIndex> last = pass == now.position.pass ? now.position.step : std::nullopt) {
            firstOnShow = now.firstStep.value_or(*last);
            endOnShow = StepIndex(last->value + 1);
        }
    }

    const Scene& scene;
    const Moment& moment;
    const Recording& recording;
    const ProgramMap& program;
    const Trace& trace;
    const NdRange& range;
    const DataFlow& flow;
    /// The current step and those that are taken whole with it, from the first to the one after the last. There are
    /// none at the start of the pass, or if the moment is in another.
    StepIndex firstOnShow;
    StepIndex endOnShow;

    [[nodiscard]] bool isOnShow(StepIndex step) const { return step >= firstOnShow && step < endOnShow; }
};

} // namespace lanescope::diagram
