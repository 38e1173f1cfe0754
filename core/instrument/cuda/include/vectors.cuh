// The vector types, and dim3.
#pragma once

#define __LS_VECTORS(name, Lane)                                                                                       \
    struct name##1 { Lane x; };                                                                                        \
    struct __align__(2 * sizeof(Lane)) name##2 { Lane x, y; };                                                         \
    struct name##3 { Lane x, y, z; };                                                                                  \
    struct __align__(sizeof(Lane) < 4 ? 4 * sizeof(Lane) : 16) name##4 { Lane x, y, z, w; };                           \
    __LS_BOTH constexpr name##1 make_##name##1(Lane x) { return {x}; }                                                 \
    __LS_BOTH constexpr name##2 make_##name##2(Lane x, Lane y) { return {x, y}; }                                      \
    __LS_BOTH constexpr name##3 make_##name##3(Lane x, Lane y, Lane z) { return {x, y, z}; }                           \
    __LS_BOTH constexpr name##4 make_##name##4(Lane x, Lane y, Lane z, Lane w) { return {x, y, z, w}; }

__LS_VECTORS(char, signed char)
__LS_VECTORS(uchar, unsigned char)
__LS_VECTORS(short, short)
__LS_VECTORS(ushort, unsigned short)
__LS_VECTORS(int, int)
__LS_VECTORS(uint, unsigned)
__LS_VECTORS(long, long)
__LS_VECTORS(ulong, unsigned long)
__LS_VECTORS(longlong, long long)
__LS_VECTORS(ulonglong, unsigned long long)
__LS_VECTORS(float, float)
__LS_VECTORS(double, double)

struct dim3 {
    unsigned x, y, z;

    __host__ __device__ constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
    __host__ __device__ constexpr dim3(uint3 other) : x(other.x), y(other.y), z(other.z) {}
    __host__ __device__ constexpr operator uint3() const { return {x, y, z}; }
};
