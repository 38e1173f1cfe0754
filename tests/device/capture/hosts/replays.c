// A host whose replay is hard to get right, or to judge. Its argument names a scenario. It prints what it read back.
#include <CL/cl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { length = 8, bytes = length * sizeof(int) };

static const char* const source = //
    "kernel void twice(global int* data) { data[get_global_id(0)] *= 2; }\n"
    "kernel void halve(global float* data) { data[get_global_id(0)] /= 2; }\n"
    "kernel void tally(global int* data) { atomic_inc(data + get_global_id(0) % 2); }\n"
    "kernel void take(global int* data) { data[1 + atomic_inc(data) % 7] = 0; }\n"
    "typedef struct { char tag; union { int whole; float real; } value; } Tagged;\n"
    "kernel void dump(global uchar* data, Tagged given) { data[get_global_id(0)] = ((uchar*)&given)[get_global_id(0)]; }\n";

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static const size_t items = length;
static int values[length] = {1, 2, 3, 4, 5, 6, 7, 8};

static void must(cl_int status) {
    if (status != CL_SUCCESS) {
        fprintf(stderr, "OpenCL error %d\n", status);
        exit(99);
    }
}

static cl_program fromSource(const char* text) {
    return clCreateProgramWithSource(context, 1, &text, NULL, NULL);
}

static cl_program compiled(const char* text, const char* options) {
    const char* name = "pair.h";
    cl_program header = fromSource("#pragma once\n"
                                   "typedef struct Pair { int low, high; } Pair;\n"
                                   "static int scaled(int x) { return x * K; }\n"
                                   "int sumOf(Pair pair);\n");
    cl_program unit = fromSource(text);
    must(clCompileProgram(unit, 1, &device, options, 1, &header, &name, NULL, NULL));
    return unit;
}

static cl_program programFor(const char* kernel) {
    if (strcmp(kernel, "linked") == 0) {
        const cl_program units[] = {
            compiled("#include \"pair.h\"\nint sumOf(Pair pair) { return scaled(pair.low) + pair.high; }", "-DK=100"),
            compiled("#include \"pair.h\"\n"
                     "kernel void linked(global int* data) {\n"
                     "    const Pair pair = {data[get_global_id(0)], scaled(1)};\n"
                     "    data[get_global_id(0)] = sumOf(pair);\n"
                     "}",
                     "-DK=3")};
        return clLinkProgram(context, 1, &device, "", 2, units, NULL, NULL, NULL);
    }
    cl_program program = fromSource(source);
    must(clBuildProgram(program, 1, &device, "", NULL, NULL));
    return program;
}

// The launch waits for a write that is enqueued after it.
static void launchLate(cl_kernel kernel, cl_mem data) {
    static const float late[length] = {10, 20, 30, 40, 50, 60, 70, 80};
    cl_event gate = clCreateUserEvent(context, NULL);
    must(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &items, 1, &gate, NULL));
    must(clEnqueueWriteBuffer(clCreateCommandQueue(context, device, 0, NULL), data, CL_TRUE, 0, bytes, late, 0, NULL,
                              NULL));
    must(clSetUserEventStatus(gate, CL_COMPLETE));
}

static void readBack(const char* way, cl_mem data) {
    if (strcmp(way, "map") == 0) {
        memcpy(values, clEnqueueMapBuffer(queue, data, CL_TRUE, CL_MAP_READ, 0, bytes, 0, NULL, NULL, NULL), bytes);
    } else if (strcmp(way, "rectangle") == 0) {
        const size_t origin[3] = {sizeof(int), 1, 0}, start[3] = {0}, region[3] = {2 * sizeof(int), 1, 1};
        must(clEnqueueReadBufferRect(queue, data, CL_TRUE, origin, start, region, bytes / 2, 0, 0, 0, values, 0, NULL,
                                     NULL));
    } else if (strcmp(way, "polling") == 0) {
        cl_event done = NULL;
        must(clEnqueueReadBuffer(queue, data, CL_FALSE, 0, bytes, values, 0, NULL, &done));
        must(clFlush(queue));
        for (cl_int status = CL_QUEUED; status > CL_COMPLETE;)
            must(clGetEventInfo(done, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    } else {
        must(clEnqueueReadBuffer(queue, data, CL_TRUE, 0, bytes, values, 0, NULL, NULL));
    }
}

// Arguments: a kernel; "late", "read_only", "write_only" or "plainly"; and a way to read.
int main(int argc, char** argv) {
    if (argc != 4)
        return 98;
    cl_platform_id platform = NULL;
    must(clGetPlatformIDs(1, &platform, NULL));
    must(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);

    const cl_mem_flags access = strcmp(argv[2], "read_only") == 0    ? CL_MEM_READ_ONLY
                                : strcmp(argv[2], "write_only") == 0 ? CL_MEM_WRITE_ONLY
                                                                     : CL_MEM_READ_WRITE;
    cl_mem data = clCreateBuffer(context, access | CL_MEM_COPY_HOST_PTR, bytes, values, NULL);
    cl_kernel kernel = clCreateKernel(programFor(argv[1]), argv[1], NULL);
    must(clSetKernelArg(kernel, 0, sizeof data, &data));
    // Its padding is in use, and its union would be a NaN.
    const int tagged[2] = {0x04030201, -5};
    if (strcmp(argv[1], "dump") == 0)
        must(clSetKernelArg(kernel, 1, sizeof tagged, tagged));

    if (strcmp(argv[2], "late") == 0)
        launchLate(kernel, data);
    else
        must(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &items, 0, NULL, NULL));
    readBack(argv[3], data);
    printf("%d %d\n", values[0], values[1]);
    return 0;
}
