#pragma once

#include "core/engine/run_request.h"
#include "core/engine/runner.h"
#include "core/experiment/bare/guess.h"

#include <list>

namespace lanescope::bare {

/// Fits launches to bare kernels, and remembers them: another input needs no new trials.
class Fitter {
public:
    /// The same request, with the experiment's `guess` if it proposes a launch.
    RunRequest fitted(Runner& runner, RunRequest request, const Supervision& supervision);

private:
    struct Entry {
        std::shared_ptr<const InstrumentedProgram> program;
        Guess first;
        std::shared_ptr<const Guess> found;
    };

    std::list<Entry> m_entries;
};

/// Trials use data of their own. If the user's leads the kernel past a length that nothing fixed, this lengthens it in
/// the request, and says so.
bool lengthenOverrunBuffers(RunRequest& request, const Recording& recording);

/// The same for a result whose length only the kernel's own reach gave, and that the expected values go a little
/// beyond. Its end then shows as never written.
bool lengthenShortResult(RunRequest& request, const Recording& judged);

/// For a request with a `guess`. Throws InputError if the user has fixed every extent, and the plan's input is far
/// longer than they span. Its times would then be put down to values that the kernel never sees.
void requireLaunchToSpanInput(const RunRequest& request, const Plan& plan, const std::vector<KernelSignature>& kernels);

} // namespace lanescope::bare
