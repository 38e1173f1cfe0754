// A host that moves images in each way there is. It prints what it reads last.
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include <CL/cl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { width = 6, height = 4, rowBytes = 4 * width, pitch = rowBytes + 8 };

static const char* source = //
    "kernel void zoom(read_only image2d_t from, write_only image2d_t to, sampler_t sampler) {\n"
    "    const int2 at = (int2)(get_global_id(0), get_global_id(1));\n"
    "    write_imagef(to, at, read_imagef(from, sampler, convert_float2(at) * 0.13f));\n"
    "}\n";

static const size_t corner[3] = {0, 0, 0};
static const size_t whole[3] = {width, height, 1};
static const size_t inside[3] = {1, 1, 0};
static const size_t patch[3] = {2, 2, 1};

static cl_command_queue queue;
static cl_kernel kernel;

static void must(cl_int status) {
    if (status != CL_SUCCESS) {
        fprintf(stderr, "OpenCL error %d\n", status);
        exit(99);
    }
}

static void zoom(cl_mem from, cl_mem to) {
    must(clSetKernelArg(kernel, 0, sizeof from, &from));
    must(clSetKernelArg(kernel, 1, sizeof to, &to));
    must(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, whole, patch, 0, NULL, NULL));
}

static void paintMapped(cl_mem image, const size_t* origin, const size_t* region) {
    size_t rowPitch = 0;
    unsigned char* mapped =
        clEnqueueMapImage(queue, image, CL_TRUE, CL_MAP_WRITE, origin, region, &rowPitch, NULL, 0, NULL, NULL, NULL);
    memset(mapped + rowPitch, 200, 8);
    must(clEnqueueUnmapMemObject(queue, image, mapped, 0, NULL, NULL));
}

int main(void) {
    cl_platform_id platform;
    cl_device_id device;
    must(clGetPlatformIDs(1, &platform, NULL));
    must(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    must(clBuildProgram(program, 1, &device, "", NULL, NULL));
    kernel = clCreateKernel(program, "zoom", NULL);
    cl_sampler sampler = clCreateSampler(context, CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_LINEAR, NULL);
    must(clSetKernelArg(kernel, 2, sizeof sampler, &sampler));

    unsigned char pixels[height * pitch];
    for (size_t index = 0; index < sizeof pixels; ++index) {
        pixels[index] = index * 37 % 251;
    }
    const cl_image_format blueFirst = {CL_BGRA, CL_UNORM_INT8};
    const cl_image_format redFirst = {CL_RGBA, CL_UNORM_INT8};
    const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, width, height};
    cl_mem photo = clCreateImage2D(context, CL_MEM_COPY_HOST_PTR, &blueFirst, width, height, 0, pixels, NULL);
    cl_mem one = clCreateImage(context, 0, &redFirst, &shape, NULL, NULL);
    cl_mem other = clCreateImage(context, 0, &redFirst, &shape, NULL, NULL);
    cl_mem between = clCreateBuffer(context, 0, height * rowBytes, NULL, NULL);

    zoom(photo, one);
    must(clEnqueueCopyImage(queue, one, other, corner, corner, whole, 0, NULL, NULL));
    zoom(other, one);
    must(clEnqueueCopyImageToBuffer(queue, one, between, corner, whole, 0, 0, NULL, NULL));
    must(clEnqueueCopyBufferToImage(queue, between, other, 0, corner, whole, 0, NULL, NULL));
    must(clEnqueueWriteImage(queue, other, CL_TRUE, inside, (size_t[]){3, 1, 1}, 0, 0, pixels, 0, NULL, NULL));
    zoom(other, one);
    paintMapped(one, corner, whole);
    zoom(one, other);
    must(clEnqueueFillImage(queue, other, (float[]){0.1f, 0.5f, 0.9f, 1}, inside, patch, 0, NULL, NULL));
    zoom(other, one);
    paintMapped(one, inside, patch);
    zoom(one, other);
    must(clEnqueueWriteImage(queue, other, CL_TRUE, corner, (size_t[]){width, 2, 1}, pitch, 0, pixels, 0, NULL, NULL));
    zoom(other, one);

    must(clEnqueueReadImage(queue, one, CL_TRUE, corner, whole, 0, 0, pixels, 0, NULL, NULL));
    printf("result");
    for (int index = 0; index < height * rowBytes; ++index) {
        printf(" %d", pixels[index]);
    }
    printf("\n");
    return 0;
}
