#include "tests/bench/peers/peer.h"

#include <cub/cub.cuh>

#include <memory>
#include <stdexcept>

namespace lanescope::peers {
namespace {

void require(cudaError_t status) {
    if (status != cudaSuccess) {
        throw std::runtime_error(std::string("CUDA failed: ") + cudaGetErrorString(status));
    }
}

template <class Element>
std::shared_ptr<Element> allocate(std::size_t count) {
    Element* memory = nullptr;
    require(cudaMalloc(&memory, count * sizeof(Element)));
    return {memory, cudaFree};
}

bool chooseCudaDevice(const std::string& name) {
    int count = 0;
    if (cudaGetDeviceCount(&count) != cudaSuccess) {
        return false;
    }
    for (int device = 0; device < count; ++device) {
        cudaDeviceProp properties{};
        require(cudaGetDeviceProperties(&properties, device));
        if (name == properties.name) {
            require(cudaSetDevice(device));
            return true;
        }
    }
    return false;
}

struct IsKept {
    template <class Element>
    __device__ bool operator()(Element value) const {
        return value < keptBelow;
    }
};

template <class Element>
class CubJob {
public:
    CubJob(Task task, std::span<const Element> values)
        : m_task(task), m_count(static_cast<int>(values.size())), m_input(allocate<Element>(values.size())),
          m_output(allocate<Element>(values.size() + binCount)), m_kept(allocate<int>(1)) {
        require(cudaMemcpy(m_input.get(), values.data(), values.size_bytes(), cudaMemcpyHostToDevice));
        // Without scratch memory, CUB only says how much it needs.
        require(enqueue());
        m_scratch = allocate<char>(m_scratchBytes);
    }

    cudaError_t enqueue() {
        void* scratch = m_scratch.get();
        const Element* input = m_input.get();
        switch (m_task) {
        case Task::Reduce:
            return cub::DeviceReduce::Sum(scratch, m_scratchBytes, input, m_output.get(), m_count);
        case Task::Scan:
            return cub::DeviceScan::ExclusiveSum(scratch, m_scratchBytes, input, m_output.get(), m_count);
        case Task::Compact:
            return cub::DeviceSelect::If(scratch, m_scratchBytes, input, m_output.get(), m_kept.get(), m_count,
                                         IsKept());
        case Task::Histogram:
            break;
        }
        return cub::DeviceHistogram::HistogramEven(scratch, m_scratchBytes, input,
                                                   reinterpret_cast<unsigned*>(m_output.get()), binCount + 1,
                                                   Element{0}, Element{binCount}, m_count);
    }

    [[nodiscard]] std::vector<std::byte> result() const {
        int length = m_task == Task::Reduce ? 1 : m_count;
        if (m_task == Task::Compact) {
            require(cudaMemcpy(&length, m_kept.get(), sizeof length, cudaMemcpyDeviceToHost));
        }
        std::vector<std::byte> bytes(m_task == Task::Histogram ? binCount * sizeof(unsigned)
                                                               : length * sizeof(Element));
        require(cudaMemcpy(bytes.data(), m_output.get(), bytes.size(), cudaMemcpyDeviceToHost));
        return bytes;
    }

private:
    Task m_task;
    int m_count;
    std::shared_ptr<Element> m_input;
    std::shared_ptr<Element> m_output;
    std::shared_ptr<int> m_kept;
    std::shared_ptr<char> m_scratch;
    std::size_t m_scratchBytes = 0;
};

template <class Element>
Call cubCallOn(Task task, std::span<const Element> values) {
    const auto job = std::make_shared<CubJob<Element>>(task, values);
    return {[job] {
                require(job->enqueue());
                require(cudaDeviceSynchronize());
            },
            [job] { return job->result(); }};
}

} // namespace

std::optional<Call> cubCall(const Work& work) {
    if (!chooseCudaDevice(work.deviceName)) {
        return std::nullopt;
    }
    return std::visit([&](auto values) { return cubCallOn(work.task, values); }, work.values);
}

} // namespace lanescope::peers
