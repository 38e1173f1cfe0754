#include "tests/bench/peers/opencl_job.h"

#include <boost/compute/algorithm/copy_if.hpp>
#include <boost/compute/algorithm/exclusive_scan.hpp>
#include <boost/compute/algorithm/reduce.hpp>
#include <boost/compute/lambda.hpp>

namespace lanescope::peers {
namespace {

template <class Element>
Call boostCallOn(const Work& work, std::span<const Element> values) {
    namespace compute = boost::compute;
    return openClCall(work, values, [task = work.task, count = values.size()](OpenClJob& job) -> std::size_t {
        const auto first = compute::make_buffer_iterator<Element>(job.input, 0);
        const auto last = compute::make_buffer_iterator<Element>(job.input, count);
        const auto output = compute::make_buffer_iterator<Element>(job.output, 0);
        if (task == Task::Reduce) {
            compute::reduce(first, last, output, job.queue);
            return 1;
        }
        if (task == Task::Scan) {
            compute::exclusive_scan(first, last, output, job.queue);
            return count;
        }
        return compute::copy_if(first, last, output, compute::lambda::_1 < keptBelow, job.queue) - output;
    });
}

} // namespace

std::optional<Call> boostComputeCall(const Work& work) {
    if (work.task == Task::Histogram) {
        return std::nullopt;
    }
    return std::visit([&](auto values) { return boostCallOn(work, values); }, work.values);
}

} // namespace lanescope::peers
