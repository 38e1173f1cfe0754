// The mathematics library, bits, conversions, halves and atomics.
#include <cuda_fp16.h>

__constant__ float weights[3] = {0.25f, 0.5f, 0.25f};
__device__ const int primes[] = {2, 3, 5, 7};
__device__ unsigned tickets;

__global__ void probe(const int* in, int* out) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const int zero = in[i] / 1000;
    const float one = zero + 1;
    assert(sqrtf(16 * one) == 4 && sqrt(9 + zero) == 3 && rsqrtf(4 * one) == 0.5f && fabs(-one) == 1);
    assert(fabsf(powf(2 * one, 10) - 1024) < 0.01f && fabs(pow(3.0 * one, 2) - 9) < 1e-9 &&
           fabsf(__expf(0 * one) - 1) < 1e-6f);
    assert(min(i, 5) <= 5 && max(threadIdx.x, 70) == 70 && max(one, 2.0) == 2 && abs(zero - 4) == 4);
    assert(roundf(2.5f * one) == 3 && rintf(2.5f * one) == 2 && __float2int_rd(-0.5f * one) == -1);
    assert(isnan(nanf("") * one) && isinf(one / zero) && __saturatef(3 * one) == 1);
    float sine, cosine;
    sincosf(zero, &sine, &cosine);
    assert(sine == 0 && cosine == 1);

    assert(__popc(0xF0F + zero) == 8 && __clz(1 + zero) == 31 && __ffs(40 + zero) == 4 && __ffs(zero) == 0);
    assert(__brev(6u + zero) == 0x60000000 && __byte_perm(0x33221100, 0x77665544, 0x1527 + zero) == 0x11552277);
    assert(__umulhi(1u << 31, 6 + zero) == 3 && __mul24(-3, 4 + zero) == -12 && __float_as_int(one) == 0x3F800000);
    // Undefined in C++, but kernels count on what the GPU does.
    assert((1u << (32 + zero)) == 0 && (-8 >> (40 + zero)) == -1);
    assert((int)(3e10f * one) == INT_MAX && (unsigned)(-5 * one) == 0);

    const half2 pair = __floats2half2_rn(0.1f * one, 3) * __float2half2_rn(2);
    assert(__low2float(pair) == 0.199951171875f && __half2float(__hadd(pair.y, pair.y)) == 12);

    __shared__ int cells[6];
    __shared__ unsigned wheel[2];
    __shared__ double total;
    if (threadIdx.x < 6) {
        cells[threadIdx.x] = threadIdx.x == 1 || threadIdx.x == 3 ? -1 : 0;
    }
    if (threadIdx.x < 2) {
        wheel[threadIdx.x] = 0;
    }
    if (threadIdx.x == 0) {
        total = 0;
    }
    __syncthreads();
    atomicSub(&cells[0], 2);
    atomicMax(cells + 1, threadIdx.x);
    atomicOr(&cells[2], 1 << threadIdx.x % 8);
    atomicAnd_block(&cells[3], ~(1 << threadIdx.x % 4));
    atomicCAS(&cells[4], 0, 9);
    atomicExch(&cells[5], 4);
    atomicInc(&wheel[0], 9);
    atomicDec(&wheel[1], 9);
    atomicAdd(&total, 0.5);
    assert(atomicAdd(&tickets, 1) < 128);
    __syncthreads();
    assert(cells[0] == -128 && cells[1] == 63 && cells[2] == 255 && cells[3] == -16 && cells[4] == 9 && cells[5] == 4);
    assert(wheel[0] == 4 && wheel[1] == 6 && total == 32);

    int copy;
    memcpy(&copy, &one, sizeof copy);
    assert(copy == 0x3F800000);
    out[i] = weights[i % 3] * 4 * primes[i % 4] + __ldg(&in[i]);
}
