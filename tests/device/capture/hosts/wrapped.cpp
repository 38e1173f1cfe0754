// A host in OpenCL-CLHPP, with a 2-D range, a global offset, and a vector and a struct as arguments.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include <cstdio>

struct Shape {
    cl_short width;
    cl_float scale;
};

int main() {
    const cl::Program program(R"(
        typedef struct { short width; float scale; } Shape;
        kernel void shade(global float* grid, Shape shape, int2 weights) {
            const int x = get_global_id(0), y = get_global_id(1);
            grid[y * shape.width + x] += shape.scale * (weights.x * x + weights.y * y);
        })");
    program.build();
    std::vector<float> values(64, 0.1F);
    const cl::Buffer grid(values.begin(), values.end(), false);
    cl::KernelFunctor<cl::Buffer, Shape, cl_int2> shade(program, "shade");
    shade(cl::EnqueueArgs(cl::NDRange(2, 4), cl::NDRange(4, 4), cl::NDRange(2, 2)), grid, {8, 0.25F}, {{3, -5}});
    shade(cl::EnqueueArgs(cl::NDRange(8, 8)), grid, {8, 0.5F}, {{1, 1}});
    cl::copy(grid, values.begin(), values.end());
    std::printf("grid");
    for (const float value : values) {
        std::printf(" %.17g", value);
    }
    std::printf("\n");
}
