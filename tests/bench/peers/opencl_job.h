#pragma once

#include "tests/bench/peers/peer.h"

#include <boost/compute/system.hpp>

#include <memory>

namespace lanescope::peers {

/// The buffers of a call to an OpenCL library.
struct OpenClJob {
    OpenClJob(const std::string& deviceName, std::span<const std::byte> values)
        : context(boost::compute::system::find_device(deviceName)), queue(context, context.get_device()),
          input(context, values.size()), output(context, values.size()) {
        queue.enqueue_write_buffer(input, 0, values.size(), values.data());
    }

    boost::compute::context context;
    boost::compute::command_queue queue;
    boost::compute::buffer input;
    boost::compute::buffer output;
};

/// `enqueue` takes the job, and gives the length of the result.
template <class Element, class Enqueue>
Call openClCall(const Work& work, std::span<const Element> values, Enqueue enqueue) {
    const auto job = std::make_shared<OpenClJob>(work.deviceName, std::as_bytes(values));
    const auto length = std::make_shared<std::size_t>();
    return {[=] {
                *length = enqueue(*job);
                job->queue.finish();
            },
            [=] {
                std::vector<std::byte> bytes(*length * sizeof(Element));
                if (!bytes.empty()) {
                    job->queue.enqueue_read_buffer(job->output, 0, bytes.size(), bytes.data());
                }
                return bytes;
            }};
}

} // namespace lanescope::peers
