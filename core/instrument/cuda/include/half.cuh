// <cuda_fp16.h>
#pragma once

typedef _Float16 __half;
typedef __half half;
struct __align__(4) __half2 { __half x, y; };
typedef __half2 half2;

__LS_BOTH __half __float2half(float x) { return x; }
__LS_BOTH __half __float2half_rn(float x) { return x; }
__LS_BOTH __half __double2half(double x) { return x; }
__LS_BOTH __half __int2half_rn(int x) { return x; }
__LS_BOTH float __half2float(__half x) { return x; }
__LS_DEVICE int __half2int_rz(__half x) { return (float)x; }
__LS_DEVICE int __half2int_rn(__half x) { return rintf(x); }

__LS_BOTH __half2 make_half2(__half x, __half y) { return {x, y}; }
__LS_BOTH __half2 __halves2half2(__half x, __half y) { return {x, y}; }
__LS_BOTH __half2 __half2half2(__half x) { return {x, x}; }
__LS_BOTH __half2 __floats2half2_rn(float x, float y) { return {(__half)x, (__half)y}; }
__LS_BOTH __half2 __float2half2_rn(float x) { return __floats2half2_rn(x, x); }
__LS_BOTH __half2 __float22half2_rn(float2 pair) { return __floats2half2_rn(pair.x, pair.y); }
__LS_BOTH float2 __half22float2(__half2 pair) { return {(float)pair.x, (float)pair.y}; }
__LS_BOTH __half __low2half(__half2 pair) { return pair.x; }
__LS_BOTH __half __high2half(__half2 pair) { return pair.y; }
__LS_BOTH float __low2float(__half2 pair) { return pair.x; }
__LS_BOTH float __high2float(__half2 pair) { return pair.y; }

#define __LS_HALF_ARITHMETIC(name, sign)                                                                               \
    __LS_BOTH __half name(__half x, __half y) { return x sign y; }                                                     \
    __LS_BOTH __half2 operator sign(__half2 x, __half2 y) { return {name(x.x, y.x), name(x.y, y.y)}; }                 \
    __LS_BOTH __half2& operator sign##=(__half2& x, __half2 y) {                                                       \
        x = x sign y;                                                                                                  \
        return x;                                                                                                      \
    }                                                                                                                  \
    __LS_BOTH __half2 name##2(__half2 x, __half2 y) { return x sign y; }
__LS_HALF_ARITHMETIC(__hadd, +) __LS_HALF_ARITHMETIC(__hsub, -)
__LS_HALF_ARITHMETIC(__hmul, *) __LS_HALF_ARITHMETIC(__hdiv, /)

#define __LS_HALF_TEST(name, sign) __LS_BOTH bool name(__half x, __half y) { return x sign y; }
__LS_HALF_TEST(__heq, ==) __LS_HALF_TEST(__hlt, <) __LS_HALF_TEST(__hle, <=)
__LS_HALF_TEST(__hgt, >) __LS_HALF_TEST(__hge, >=)
__LS_BOTH bool __hne(__half x, __half y) { return x < y || x > y; }

#define __LS_HALF_FUNCTION(name, onFloats) __LS_DEVICE __half name(__half x) { return onFloats((float)x); }
__LS_HALF_FUNCTION(hsqrt, sqrtf) __LS_HALF_FUNCTION(hrsqrt, rsqrtf) __LS_HALF_FUNCTION(hexp, expf)
__LS_HALF_FUNCTION(hlog, logf) __LS_HALF_FUNCTION(hsin, sinf) __LS_HALF_FUNCTION(hcos, cosf)
__LS_HALF_FUNCTION(hfloor, floorf) __LS_HALF_FUNCTION(hceil, ceilf) __LS_HALF_FUNCTION(__habs, fabsf)
__LS_HALF_FUNCTION(__hneg, -) __LS_HALF_FUNCTION(hrcp, 1 /)

__LS_DEVICE __half __hmax(__half x, __half y) { return fmaxf(x, y); }
__LS_DEVICE __half __hmin(__half x, __half y) { return fminf(x, y); }
__LS_DEVICE __half __hfma(__half x, __half y, __half z) { return __cl::fma(x, y, z); }
__LS_DEVICE __half2 __hfma2(__half2 x, __half2 y, __half2 z) { return {__hfma(x.x, y.x, z.x), __hfma(x.y, y.y, z.y)}; }
__LS_ATOMIC(atomicAdd, atomic_add, __half)
