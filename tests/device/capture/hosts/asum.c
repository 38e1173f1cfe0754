// Calls CLBlast's Asum in two contexts. For the second, the library builds from the binary that it kept.
#include <clblast_c.h>

#include <stdio.h>

enum { length = 1000 };

int main(void) {
    cl_platform_id platform;
    cl_device_id device;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    float values[length];
    float sum = 0;
    for (int round = 1; round <= 2; ++round) {
        for (int index = 0; index < length; ++index)
            values[index] = (float)(index % 17 - 8) * 0.3F * (float)round;
        cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
        cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
        cl_mem in = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
        cl_mem out = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof sum, NULL, NULL);
        if (CLBlastSasum(length, out, 0, in, 0, 1, &queue, NULL) != CLBlastSuccess)
            return 1;
        clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof sum, &sum, 0, NULL, NULL);
    }
    printf("result %.17g\n", sum);
    return 0;
}
