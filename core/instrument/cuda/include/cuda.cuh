// What every CUDA source sees without asking, on the device and on the host.
//
// A function in these headers is never called: the instrumenter writes its body out at the call, so that what it does
// is logged against the user's line. A body may hold constants, `if` and `return`, but no loop and no assignment to a
// variable of its own.
#pragma once

#define __CUDACC__ 1
#define CUDART_VERSION 12000
#define CUDA_VERSION 12000
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#ifdef LANESCOPE_POINTER_OFFSETS
#define __global__ __attribute__((global, annotate("offsets")))
#else
#define __global__ __attribute__((global))
#endif
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device, annotate("managed")))
#define __grid_constant__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))

#define __LS_DEVICE inline __device__
#define __LS_BOTH inline __host__ __device__

typedef __SIZE_TYPE__ size_t;

// The primitives. They have the names and the meanings of OpenCL C's functions, or are the instrumenter's own.
namespace __cl {
__device__ size_t get_local_id(unsigned dimension);
__device__ size_t get_local_size(unsigned dimension);
__device__ size_t get_group_id(unsigned dimension);
__device__ size_t get_num_groups(unsigned dimension);
__device__ size_t get_local_linear_id();
__device__ size_t get_local_linear_size();
__device__ size_t get_group_linear_id();
__device__ size_t get_linear_num_groups();
// Refuses the kernel, with the line of the call.
__device__ void unsupported(const char* what);
} // namespace __cl

extern "C" {
__device__ int printf(const char* format, ...);
__device__ void* malloc(size_t bytes);
__device__ void free(void* memory);
__device__ void* memcpy(void* to, const void* from, size_t bytes);
__device__ void* memset(void* to, int byte, size_t bytes);
__device__ void __assert_fail(const char* condition, const char* file, unsigned line, const char* function);
}

// The device's functions come first, so that the standard library's are taken for the host's.
#include <lanescope/vectors.cuh>
#include <lanescope/mathematics.cuh>
#include <lanescope/intrinsics.cuh>
#include <lanescope/atomics.cuh>
#include <lanescope/threads.cuh>

// Programs count on nvcc to bring these in.
#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <lanescope/runtime.cuh>
#include <lanescope/unsupported.cuh>
