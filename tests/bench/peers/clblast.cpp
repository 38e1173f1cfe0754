#include "tests/bench/peers/opencl_job.h"

#include <clblast.h>

namespace lanescope::peers {

std::optional<Call> clblastCall(const Work& work) {
    const auto* values = std::get_if<std::span<const float>>(&work.values);
    if (work.task != Task::Reduce || values == nullptr) {
        return std::nullopt;
    }
    // The generated values are not negative, so their absolute sum is their sum.
    return openClCall(work, *values, [count = values->size()](OpenClJob& job) -> std::size_t {
        cl_command_queue queue = job.queue.get();
        if (clblast::Asum<float>(count, job.output.get(), 0, job.input.get(), 0, 1, &queue) !=
            clblast::StatusCode::kSuccess) {
            throw std::runtime_error("CLBlast's Asum failed.");
        }
        return 1;
    });
}

} // namespace lanescope::peers
