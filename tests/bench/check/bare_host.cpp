// The least that a host program can do to sum numbers: the yardstick for Lanescope's start-up.
// Usage: bare_host kernels.cl [COUNT]

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <numeric>
#include <sstream>
#include <vector>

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

    const std::size_t wanted = argc > 2 ? std::stoul(argv[2]) : 16;
    const std::size_t groupSize = std::min<std::size_t>(wanted, 256);
    std::vector<cl_int> sums(wanted / groupSize);
    std::vector<cl_int> ones(sums.size() * groupSize, 1);
    const std::size_t count = ones.size();
    cl_mem input = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, count * sizeof(cl_int), ones.data(), nullptr);
    cl_mem output = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sums.size() * sizeof(cl_int), nullptr, nullptr);
    clSetKernelArg(kernel, 0, sizeof(void*), &input);
    clSetKernelArg(kernel, 1, sizeof(void*), &output);
    clSetKernelArg(kernel, 2, groupSize * sizeof(cl_int), nullptr);
    clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &count, &groupSize, 0, nullptr, nullptr);
    clEnqueueReadBuffer(queue, output, CL_TRUE, 0, sums.size() * sizeof(cl_int), sums.data(), 0, nullptr, nullptr);
    const std::size_t sum = std::reduce(sums.begin(), sums.end(), std::size_t{0});
    std::cout << sum << '\n';
    return sum == count ? 0 : 1;
}
