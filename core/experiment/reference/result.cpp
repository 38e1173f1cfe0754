#include "core/experiment/reference/result.h"

#include "core/experiment/simulation/simulation.h"

#include <algorithm>

namespace lanescope {

std::optional<BufferIndex> writtenResult(const Experiment& experiment, const Plan& plan,
                                         const std::vector<KernelSignature>& kernels,
                                         const std::function<const Array&(BufferIndex)>& afterRun) {
    const bool dumps =
        experiment.simulation && std::ranges::any_of(experiment.simulation->arguments, &spec::SimulatedArgument::dump);
    if (experiment.definition || dumps) {
        return std::nullopt;
    }
    std::optional<BufferIndex> last;
    const Pass& pass = plan.passes.back();
    const auto kernel = std::ranges::find(kernels, pass.kernel, &KernelSignature::name);
    for (std::size_t position = 0; position < pass.arguments.size(); ++position) {
        // A __device__ variable is the result only for want of another.
        if (const auto buffer = bufferOf(pass.arguments[position]);
            buffer && (!last || kernel->parameters.at(position).declaredBytes == 0)) {
            const auto& initial = plan.buffers[*buffer].initial;
            last = !initial || *initial != afterRun(*buffer) ? buffer : last;
        }
    }
    return last;
}

} // namespace lanescope
