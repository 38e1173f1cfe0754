// A host in the C API. Its argument names a scenario. Each line it prints is a buffer's name and what was read back.
#include <CL/cl.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { length = 64, bytes = length * sizeof(int) };

static const char* const source = //
    "kernel void add(global int* data, int amount) { data[get_global_id(0)] += amount; }\n"
    "kernel void sum(global const int* in, global int* sums, local int* scratch) {\n"
    "    const size_t lid = get_local_id(0);\n"
    "    scratch[lid] = in[get_global_id(0)];\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    for (size_t s = get_local_size(0) / 2; s > 0; s /= 2) {\n"
    "        if (lid < s) scratch[lid] += scratch[lid + s];\n"
    "        if (!RACY) barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    }\n"
    "    if (lid == 0) sums[get_group_id(0)] = scratch[0];\n"
    "}\n"
    "kernel void sizes(global int* sizes) { sizes[get_global_id(0)] = get_local_size(0); }\n"
    "kernel void wild(global int* data) { data[(get_global_id(0) + 1) << 40] = 1; }\n"
    "kernel void spin(volatile global int* data) { while (data[0] >= 0) {} }\n"
    "kernel void paint(read_only image3d_t picture, global int* data) { data[get_global_id(0)] = 7; }\n";

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;
static int ramp[length];

static void must(cl_int status) {
    if (status != CL_SUCCESS) {
        fprintf(stderr, "OpenCL error %d\n", status);
        exit(99);
    }
}

static cl_program built(cl_program made, const char* options) {
    must(clBuildProgram(made, 1, &device, options, NULL, NULL));
    return made;
}

static cl_program fromSource(const char* text) {
    return clCreateProgramWithSource(context, 1, &text, NULL, NULL);
}

static cl_mem rampBuffer(void) {
    return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, ramp, NULL);
}

static cl_mem emptyBuffer(size_t size) {
    return clCreateBuffer(context, CL_MEM_READ_WRITE, size, NULL, NULL);
}

static cl_kernel kernelOn(cl_program owner, const char* name, cl_mem buffer) {
    cl_kernel kernel = clCreateKernel(owner, name, NULL);
    must(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    return kernel;
}

static void launch(cl_kernel kernel, size_t offset, size_t items, size_t group) {
    must(clEnqueueNDRangeKernel(queue, kernel, 1, &offset, &items, group ? &group : NULL, 0, NULL, NULL));
}

static void add(cl_program owner, cl_mem buffer, int amount, size_t offset, size_t items) {
    cl_kernel kernel = kernelOn(owner, "add", buffer);
    must(clSetKernelArg(kernel, 1, sizeof amount, &amount));
    launch(kernel, offset, items, 8);
    clReleaseKernel(kernel);
}

static cl_mem sumsOf(cl_mem buffer) {
    cl_mem sums = emptyBuffer(bytes / 8);
    cl_kernel kernel = kernelOn(program, "sum", buffer);
    must(clSetKernelArg(kernel, 1, sizeof sums, &sums));
    must(clSetKernelArg(kernel, 2, 8 * sizeof(int), NULL));
    launch(kernel, 0, length, 8);
    return sums;
}

static void print(const char* name, const int* values, size_t count) {
    printf("%s", name);
    for (size_t index = 0; index < count; ++index) {
        printf(" %d", values[index]);
    }
    printf("\n");
}

static void show(const char* name, cl_mem buffer, size_t count) {
    int* values = malloc(count * sizeof(int));
    must(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, count * sizeof(int), values, 0, NULL, NULL));
    print(name, values, count);
    free(values);
}

static void transfers(void) {
    const int pair[2] = {-1, -2};
    const char byte = 1;
    cl_mem data = emptyBuffer(bytes);
    must(clEnqueueWriteBuffer(queue, data, CL_FALSE, 0, bytes, ramp, 0, NULL, NULL));
    add(program, data, 100, 8, 48);
    must(clEnqueueFillBuffer(queue, data, pair, sizeof pair, 16, 32, 0, NULL, NULL));
    must(clEnqueueFillBuffer(queue, data, &byte, 1, 48, 8, 0, NULL, NULL));
    must(clEnqueueWriteBuffer(queue, data, CL_TRUE, 80, 12, ramp + 3, 0, NULL, NULL));
    must(clEnqueueCopyBuffer(queue, data, data, 128, 192, 16, 0, NULL, NULL));
    int* mapped = clEnqueueMapBuffer(queue, data, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 240, 8, 0, NULL, NULL, NULL);
    mapped[1] *= 3;
    must(clEnqueueUnmapMemObject(queue, data, mapped, 0, NULL, NULL));
    if (clEnqueueCopyBuffer(queue, data, data, 0, 4, 16, 0, NULL, NULL) != CL_MEM_COPY_OVERLAP) {
        exit(98);
    }
    cl_mem staging = emptyBuffer(bytes / 8);
    must(clEnqueueCopyBuffer(queue, sumsOf(data), staging, 0, 0, bytes / 8, 0, NULL, NULL));
    show("data", data, length);
    show("result", staging, length / 8);
}

static void subBuffers(void) {
    static int zeros[1024];
    const cl_buffer_region region = {2048, bytes};
    cl_mem whole = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof zeros, zeros, NULL);
    cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
    must(clEnqueueWriteBuffer(queue, part, CL_TRUE, 4, 40, ramp, 0, NULL, NULL));
    add(program, whole, 1, 0, 1024);
    add(program, part, 10, 0, length);
    add(program, whole, 100, 0, 1024);
    show("data", whole, 1024);
    show("sums", sumsOf(part), length / 8);
}

static void hostPointers(void) {
    int array[length] = {0};
    cl_mem data = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, bytes, array, NULL);
    array[1] = 50;
    add(program, data, 1, 0, length);
    must(clFinish(queue));
    array[2] = 70;
    add(program, data, 1, 0, length);
    // The write takes what the read has yet to bring.
    int relay[length] = {0};
    cl_mem other = emptyBuffer(bytes);
    must(clEnqueueReadBuffer(queue, data, CL_FALSE, 0, bytes, relay, 0, NULL, NULL));
    must(clEnqueueWriteBuffer(queue, other, CL_FALSE, 0, bytes, relay, 0, NULL, NULL));
    show("sums", sumsOf(other), length / 8);
    show("data", data, length);
}

// The buffers are matrices of 8 by 8.
static void rectangles(void) {
    enum { row = 8 * sizeof(int) };
    const size_t start[3] = {0, 0, 0}, inside[3] = {2 * sizeof(int), 3, 0}, block[3] = {4 * sizeof(int), 2, 1};
    int array[length] = {0};
    cl_mem data = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, bytes, array, NULL);
    cl_mem other = rampBuffer();
    must(clEnqueueWriteBufferRect(queue, data, CL_TRUE, inside, start, block, row, 0, 0, 0, ramp, 0, NULL, NULL));
    add(program, data, 100, 0, length);
    must(clEnqueueCopyBufferRect(queue, data, other, inside, start, block, row, 0, row, 0, 0, NULL, NULL));
    show("sums", sumsOf(other), length / 8);

    // A read that blocks is a wait, after which the program may change its own array.
    int relay[length] = {0};
    add(program, data, 1, 0, length);
    must(clEnqueueReadBufferRect(queue, data, CL_TRUE, start, start, block, row, 0, 0, 0, relay, 0, NULL, NULL));
    array[5] = -70;
    add(program, data, 1, 0, length);

    // The write takes what the read has yet to bring.
    cl_mem third = emptyBuffer(bytes);
    must(clEnqueueReadBufferRect(queue, data, CL_FALSE, inside, inside, block, row, 0, row, 0, relay, 0, NULL, NULL));
    must(clEnqueueWriteBuffer(queue, third, CL_FALSE, 0, bytes, relay, 0, NULL, NULL));
    show("sums_2", sumsOf(third), length / 8);
    show("data", data, length);

    const size_t whole[3] = {row, 8, 1};
    must(clEnqueueReadBufferRect(queue, other, CL_TRUE, start, start, whole, 0, 0, 0, 0, relay, 0, NULL, NULL));
    print("result", relay, length);
}

static void large(void) {
    enum { largeBytes = 16 << 20 };
    add(program, rampBuffer(), 1, 0, length);
    add(program, clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, largeBytes, calloc(largeBytes, 1), NULL), 1, 0, length);
    must(clFinish(queue));
}

static void driverChoice(void) {
    cl_mem sizes = emptyBuffer(6000 * sizeof(int));
    launch(kernelOn(program, "sizes", sizes), 0, 6000, 0);
    show("sizes", sizes, 6000);
}

// The first kernel ignores its groups, and the second does not.
static void driverChoiceInLoops(void) {
    const char* text = "kernel void ignoring(global int* data) {\n"
                       "    int sum = 0;\n"
                       "    for (int turn = 0; turn < 2; ++turn) sum += get_global_id(0) + turn;\n"
                       "    data[get_global_id(0)] = sum;\n"
                       "}\n"
                       "kernel void heeding(global int* data) {\n"
                       "    for (int turn = 0; turn < 2; ++turn) data[get_global_id(0)] += get_local_id(0);\n"
                       "}\n";
    cl_program loops = built(fromSource(text), "");
    cl_mem data = emptyBuffer(6000 * sizeof(int));
    launch(kernelOn(loops, "ignoring", data), 0, 6000, 0);
    launch(kernelOn(loops, "heeding", data), 0, 6000, 0);
    show("data", data, 6000);
}

static cl_program throughBinary(cl_program original) {
    size_t size = 0;
    must(clGetProgramInfo(original, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
    const unsigned char* binary = malloc(size);
    must(clGetProgramInfo(original, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
    return built(clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, NULL), "");
}

static void programs(void) {
    const char* text =
        "#include <step.h>\n"
        "typedef struct { int by; } Step;\n"
        "int next(int x) { const Step step = {STEP}; return x * step.by + BIAS; }\n"
        "kernel void add(global int* data, int n) { data[get_global_id(0)] = next(data[get_global_id(0)]); }";
    cl_mem data = rampBuffer();
    add(built(fromSource(text), "-I headers -D BIAS=1 -DLARGE"), data, 0, 0, length);
    add(program, data, 5, 0, length);
    add(throughBinary(built(fromSource(text), "-Iheaders -DBIAS=2")), data, 0, 0, length);

    const char* name = "twice.h";
    cl_program header = fromSource("int twice(int x);");
    cl_program parts[2] = {
        fromSource("int twice(int x) { return 2 * x; }"),
        fromSource("#include \"twice.h\"\n"
                   "kernel void add(global int* data, int n) { data[get_global_id(0)] += twice(n); }")};
    for (int part = 0; part < 2; ++part) {
        must(clCompileProgram(parts[part], 1, &device, "", 1, &header, &name, NULL, NULL));
    }
    add(clLinkProgram(context, 1, &device, "", 2, parts, NULL, NULL, NULL), data, 4, 0, length);
    show("data", data, length);
}

static void lateChanges(void) {
    const size_t start[3] = {0, 0, 0}, block[3] = {2 * sizeof(int), 2, 1};
    cl_mem data = rampBuffer();
    const char* text =
        "#include <step.h>\nkernel void add(global int* data, int n) { data[get_global_id(0)] += STEP; }";
    add(built(fromSource(text), "-I headers"), data, 0, 0, length);
    must(clEnqueueWriteBufferRect(queue, data, CL_TRUE, start, start, block, 0, 0, 0, 0, ramp, 0, NULL, NULL));
    show("data", data, length);
    FILE* header = fopen("headers/step.h", "w");
    fputs("#define STEP 20\n", header);
    fclose(header);
}

static void* addInThread(void* buffer) {
    for (int round = 1; round <= 4; ++round) {
        add(program, buffer, round, 0, length);
    }
    return NULL;
}

static void threads(void) {
    cl_mem data = rampBuffer();
    pthread_t workers[4];
    for (int worker = 0; worker < 4; ++worker) {
        pthread_create(&workers[worker], NULL, addInThread, data);
    }
    for (int worker = 0; worker < 4; ++worker) {
        pthread_join(workers[worker], NULL);
    }
    show("data", data, length);
}

static void gated(void) {
    cl_mem data = emptyBuffer(bytes);
    cl_event gate = clCreateUserEvent(context, NULL);
    must(clEnqueueWriteBuffer(queue, data, CL_FALSE, 0, bytes, ramp, 1, &gate, NULL));
    add(program, data, 1, 0, length);
    must(clSetUserEventStatus(gate, CL_COMPLETE));
    show("data", data, length);
}

static void many(void) {
    cl_mem data = rampBuffer();
    for (int round = 0; round < 300; ++round) {
        add(program, data, 1, 0, length);
    }
    show("sums", sumsOf(data), length / 8);
}

static void image(void) {
    const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
    const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE3D, 8, 8, 2};
    cl_mem data = rampBuffer();
    cl_kernel kernel = kernelOn(program, "paint", clCreateImage(context, 0, &format, &shape, NULL, NULL));
    must(clSetKernelArg(kernel, 1, sizeof data, &data));
    launch(kernel, 0, 8, 8);
    show("sums", sumsOf(data), length / 8);
}

static cl_platform_id platform;

static cl_device_type typeOf(cl_device_id which) {
    cl_device_type type = 0;
    must(clGetDeviceInfo(which, CL_DEVICE_TYPE, sizeof type, &type, NULL));
    return type;
}

// Three ways to want a GPU, and one to take what there is.
static cl_context contextFor(const char* scenario) {
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0};
    if (strcmp(scenario, "gpu_context") == 0) {
        cl_int status = 0;
        cl_context made = clCreateContextFromType(properties, CL_DEVICE_TYPE_GPU, NULL, NULL, &status);
        must(status);
        must(clGetContextInfo(made, CL_CONTEXT_DEVICES, sizeof device, &device, NULL));
        return made;
    }
    const int asks = strcmp(scenario, "gpu_device") == 0;
    must(clGetDeviceIDs(platform, asks ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    if ((typeOf(device) == CL_DEVICE_TYPE_GPU) != (strncmp(scenario, "gpu_", 4) == 0)) {
        must(CL_DEVICE_NOT_FOUND);
    }
    return clCreateContext(properties, 1, &device, NULL, NULL, NULL);
}

static void endBadly(const char* name) {
    cl_mem data = rampBuffer();
    add(program, data, 1, 0, length);
    launch(kernelOn(program, name, data), 0, 8, 8);
    puts("launched");
    fflush(stdout);
    clFinish(queue);
}

int main(int argc, char** argv) {
    const char* scenario = argc > 1 ? argv[1] : "";
    must(clGetPlatformIDs(1, &platform, NULL));
    context = contextFor(scenario);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    program = built(fromSource(source), strcmp(scenario, "race") == 0 ? "-DRACY=1" : "-DRACY=0");
    for (int index = 0; index < length; ++index) {
        ramp[index] = index;
    }

    const struct {
        const char* name;
        void (*run)(void);
    } scenarios[] = {{"transfers", transfers},
                     {"race", transfers},
                     {"sub_buffers", subBuffers},
                     {"host_pointers", hostPointers},
                     {"driver_choice", driverChoice},
                     {"driver_choice_in_loops", driverChoiceInLoops},
                     {"programs", programs},
                     {"threads", threads},
                     {"gated", gated},
                     {"gpu_device", gated},
                     {"gpu_context", gated},
                     {"gpu_among_all", gated},
                     {"rectangles", rectangles},
                     {"late_changes", lateChanges},
                     {"large", large},
                     {"many", many},
                     {"image", image}};
    for (size_t index = 0; index < sizeof scenarios / sizeof *scenarios; ++index) {
        if (strcmp(scenario, scenarios[index].name) == 0) {
            scenarios[index].run();
            return argc > 2 ? atoi(argv[2]) : 0;
        }
    }
    endBadly(scenario);
    return 0;
}
