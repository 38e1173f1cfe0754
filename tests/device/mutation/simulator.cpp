#include "tests/device/mutation/simulator.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace lanescope::mutation {
namespace {

constexpr std::string_view subGroupsOfOne = R"(
#define get_sub_group_size() 1u
#define get_sub_group_local_id() 0u
#define get_sub_group_id() (uint)get_local_id(0)
#define get_num_sub_groups() (uint)get_local_size(0)
#define sub_group_shuffle(x, lane) (x)
#define sub_group_shuffle_xor(x, mask) (x)
#define sub_group_broadcast(x, lane) (x)
#define sub_group_any(x) (x)
#define sub_group_all(x) (x)
#define sub_group_reduce_add(x) (x)
#define sub_group_reduce_min(x) (x)
#define sub_group_reduce_max(x) (x)
#define sub_group_scan_inclusive_add(x) (x)
#define sub_group_scan_inclusive_min(x) (x)
#define sub_group_scan_inclusive_max(x) (x)
#define sub_group_scan_exclusive_add(x) IDENTITY
#define sub_group_scan_exclusive_min(x) IDENTITY
#define sub_group_scan_exclusive_max(x) IDENTITY
#define sub_group_barrier(flags)
)";

template <class Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

void requireSuccess(cl_int status) {
    if (status != CL_SUCCESS) {
        throw DeviceError(fmt::format("Oclgrind gave error {}.", status));
    }
}

class Simulator {
public:
    Simulator() {
        ::setenv("OCLGRIND_DATA_RACES", "1", 1);
        ::setenv("OCLGRIND_MAX_ERRORS", "1000000000", 1);
        m_context = {clCreateContextFromType(nullptr, CL_DEVICE_TYPE_ALL, nullptr, nullptr, nullptr), clReleaseContext};
        cl_device_id device = nullptr;
        requireSuccess(clGetContextInfo(m_context.get(), CL_CONTEXT_DEVICES, sizeof(cl_device_id), &device, nullptr));
        m_queue = {clCreateCommandQueue(m_context.get(), device, 0, nullptr), clReleaseCommandQueue};
    }

    Table<BufferIndex, Array> run(const Plan& plan) {
        Table<BufferIndex, Owned<cl_mem>> memory;
        for (const Buffer& buffer : plan.buffers) {
            memory.add(uploaded(buffer));
        }
        for (const Pass& pass : plan.passes) {
            launch(pass, memory);
        }
        Table<BufferIndex, Array> buffers;
        for (BufferIndex index; index < plan.buffers.endKey(); ++index) {
            buffers.add(readBack(plan.buffers[index], memory[index].get()));
        }
        return buffers;
    }

    void build(const ProgramSource& source) {
        if (source == m_source) {
            return;
        }
        std::string text(subGroupsOfOne);
        for (const SourceFile& file : source.files) {
            text += file.text + "\n";
        }
        const char* start = text.c_str();
        m_source = source;
        m_program = {clCreateProgramWithSource(m_context.get(), 1, &start, nullptr, nullptr), clReleaseProgram};
        // The optimiser would remove a faulty load whose value is not used.
        const std::string options = fmt::format("-cl-opt-disable -w {}", fmt::join(source.options, " "));
        requireSuccess(clBuildProgram(m_program.get(), 0, nullptr, options.c_str(), nullptr, nullptr));
    }

private:
    /// A cell that nothing writes must not be right by luck. OpenCL has no empty buffers.
    Owned<cl_mem> uploaded(const Buffer& buffer) {
        std::vector<std::byte> bytes(std::max<std::size_t>(buffer.length * sizeOf(buffer.type), 1), std::byte{0x5A});
        if (buffer.initial) {
            std::ranges::copy(buffer.initial->bytes(), bytes.begin());
        }
        return {clCreateBuffer(m_context.get(), CL_MEM_COPY_HOST_PTR, bytes.size(), bytes.data(), nullptr),
                clReleaseMemObject};
    }

    void launch(const Pass& pass, const Table<BufferIndex, Owned<cl_mem>>& memory) {
        const Owned<cl_kernel> kernel(clCreateKernel(m_program.get(), pass.kernel.c_str(), nullptr), clReleaseKernel);
        for (cl_uint position = 0; position < pass.arguments.size(); ++position) {
            const PassArgument& argument = pass.arguments[position];
            if (const auto* buffer = std::get_if<BufferIndex>(&argument)) {
                cl_mem handle = memory[*buffer].get();
                requireSuccess(clSetKernelArg(kernel.get(), position, sizeof(cl_mem), &handle));
            } else if (const auto* local = std::get_if<LocalArgument>(&argument)) {
                requireSuccess(clSetKernelArg(kernel.get(), position, local->bytes, nullptr));
            } else if (const auto* value = std::get_if<ValueArgument>(&argument)) {
                requireSuccess(clSetKernelArg(kernel.get(), position, value->bytes.size(), value->bytes.data()));
            } else {
                requireSuccess(clSetKernelArg(kernel.get(), position, sizeof(cl_mem), nullptr));
            }
        }
        const NdRange& range = pass.range;
        requireSuccess(clEnqueueNDRangeKernel(m_queue.get(), kernel.get(), range.dimensions, range.offset.data(),
                                              range.global.data(), range.local.data(), 0, nullptr, nullptr));
        requireSuccess(clFinish(m_queue.get()));
    }

    Array readBack(const Buffer& buffer, cl_mem memory) {
        return Array::build(buffer.type, buffer.length, [&](std::span<std::byte> bytes) {
            if (!bytes.empty()) {
                requireSuccess(clEnqueueReadBuffer(m_queue.get(), memory, CL_TRUE, 0, bytes.size(), bytes.data(), 0,
                                                   nullptr, nullptr));
            }
        });
    }

    Owned<cl_context> m_context;
    Owned<cl_command_queue> m_queue;
    ProgramSource m_source;
    Owned<cl_program> m_program;
};

} // namespace

Simulated simulate(const Plan& plan) {
    // It is never destroyed, since Oclgrind's own state may be gone by then.
    static Simulator& simulator = *new Simulator;
    // What the compiler prints is no complaint about the run.
    simulator.build(plan.source);
    Simulated simulated;
    testing::internal::CaptureStderr();
    try {
        simulated.buffers = simulator.run(plan);
    } catch (const DeviceError& error) {
        simulated.complaints = error.what();
    }
    simulated.complaints += testing::internal::GetCapturedStderr().substr(0, 600);
    return simulated;
}

} // namespace lanescope::mutation
