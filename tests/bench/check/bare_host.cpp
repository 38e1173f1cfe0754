// The least that a host program can do to sum 16 numbers: the yardstick for Lanescope's start-up.
// Usage: bare_host kernels.cl

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <array>
#include <fstream>
#include <iostream>
#include <numeric>
#include <sstream>

int main(int argc, char** argv) {
    std::ostringstream text;
    text << std::ifstream(argc > 1 ? argv[1] : "kernels.cl").rdbuf();
    const std::string source = text.str();
    const char* sourceText = source.c_str();

    cl_platform_id platform = nullptr;
    cl_device_id device = nullptr;
    clGetPlatformIDs(1, &platform, nullptr);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
    cl_program program = clCreateProgramWithSource(context, 1, &sourceText, nullptr, nullptr);
    clBuildProgram(program, 0, nullptr, "", nullptr, nullptr);
    cl_kernel kernel = clCreateKernel(program, "reduction", nullptr);

    std::array<cl_int, 16> values{};
    std::iota(values.begin(), values.end(), 1);
    const std::size_t count = values.size();
    cl_mem input = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values.data(), nullptr);
    cl_mem output = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof(cl_int), nullptr, nullptr);
    clSetKernelArg(kernel, 0, sizeof(void*), &input);
    clSetKernelArg(kernel, 1, sizeof(void*), &output);
    clSetKernelArg(kernel, 2, sizeof values, nullptr);
    clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &count, &count, 0, nullptr, nullptr);
    cl_int sum = 0;
    clEnqueueReadBuffer(queue, output, CL_TRUE, 0, sizeof sum, &sum, 0, nullptr, nullptr);
    std::cout << sum << '\n';
    return sum == std::accumulate(values.begin(), values.end(), 0) ? 0 : 1;
}
