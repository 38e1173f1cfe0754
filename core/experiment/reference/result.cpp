#include "core/experiment/reference/result.h"

#include "core/experiment/simulation/simulation.h"

#include <algorithm>

namespace lanescope {

std::optional<BufferIndex> writtenResult(const Experiment& experiment, const Plan& plan,
                                         const std::function<const Array&(BufferIndex)>& afterRun) {
    const bool dumps =
        experiment.simulation && std::ranges::any_of(experiment.simulation->arguments, &spec::SimulatedArgument::dump);
    if (experiment.definition || dumps) {
        return std::nullopt;
    }
    std::optional<BufferIndex> last;
    for (const auto& argument : plan.passes.back().arguments) {
        if (const auto buffer = bufferOf(argument)) {
            const auto& initial = plan.buffers[*buffer].initial;
            last = !initial || *initial != afterRun(*buffer) ? buffer : last;
        }
    }
    return last;
}

} // namespace lanescope
