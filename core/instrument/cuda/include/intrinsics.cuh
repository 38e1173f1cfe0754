// Functions of the device alone: on bits, fast forms of mathematics, and conversions.
#pragma once

namespace __cl {
template <class Number> __device__ Number popcount(Number);
template <class Number> __device__ Number clz(Number);
template <class Number> __device__ Number mul_hi(Number, Number);
template <class Number> __device__ Number hadd(Number, Number);
template <class Number> __device__ Number rhadd(Number, Number);
template <class Number> __device__ unsigned abs_diff(Number, Number);
__device__ int as_int(float);
__device__ long as_long(double);
__device__ float as_float(int);
__device__ double as_double(long);

// Swaps each run of `run` bits that `low` picks with the run above it.
__LS_DEVICE unsigned swapped(unsigned x, unsigned low, int run) { return (x & low) << run | (x >> run & low); }
__LS_DEVICE unsigned picked(unsigned long long bytes, unsigned choices, int place) {
    return (unsigned)(bytes >> 8 * (choices >> 4 * place & 7) & 0xFF) << 8 * place;
}
} // namespace __cl

__LS_DEVICE int __popc(unsigned x) { return __cl::popcount(x); }
__LS_DEVICE int __popcll(unsigned long long x) { return __cl::popcount(x); }
__LS_DEVICE int __clz(int x) { return __cl::clz(x); }
__LS_DEVICE int __clzll(long long x) { return __cl::clz(x); }
__LS_DEVICE int __ffs(int x) { return 32 - __cl::clz(x & -(unsigned)x); }
__LS_DEVICE int __ffsll(long long x) { return 64 - __cl::clz(x & -(unsigned long long)x); }
__LS_DEVICE unsigned __brev(unsigned x) {
    const unsigned inBytes = __cl::swapped(__cl::swapped(__cl::swapped(x, 0x55555555, 1), 0x33333333, 2), 0x0F0F0F0F, 4);
    return __cl::swapped(__cl::swapped(inBytes, 0x00FF00FF, 8), 0xFFFF, 16);
}
__LS_DEVICE unsigned long long __brevll(unsigned long long x) {
    return (unsigned long long)__brev(x) << 32 | __brev(x >> 32);
}
__LS_DEVICE unsigned __byte_perm(unsigned low, unsigned high, unsigned choices) {
    const unsigned long long bytes = (unsigned long long)high << 32 | low;
    return __cl::picked(bytes, choices, 0) | __cl::picked(bytes, choices, 1) | __cl::picked(bytes, choices, 2) |
           __cl::picked(bytes, choices, 3);
}
__LS_DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
    return ((unsigned long long)high << 32 | low) << (shift & 31) >> 32;
}
__LS_DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
    return ((unsigned long long)high << 32 | low) >> (shift & 31);
}
__LS_DEVICE int __mul24(int x, int y) { return (unsigned)((int)((unsigned)x << 8) >> 8) * ((int)((unsigned)y << 8) >> 8); }
__LS_DEVICE unsigned __umul24(unsigned x, unsigned y) { return (x & 0xFFFFFF) * (y & 0xFFFFFF); }
__LS_DEVICE int __mulhi(int x, int y) { return __cl::mul_hi(x, y); }
__LS_DEVICE unsigned __umulhi(unsigned x, unsigned y) { return __cl::mul_hi(x, y); }
__LS_DEVICE long long __mul64hi(long long x, long long y) { return __cl::mul_hi(x, y); }
__LS_DEVICE unsigned long long __umul64hi(unsigned long long x, unsigned long long y) { return __cl::mul_hi(x, y); }
__LS_DEVICE int __hadd(int x, int y) { return __cl::hadd(x, y); }
__LS_DEVICE int __rhadd(int x, int y) { return __cl::rhadd(x, y); }
__LS_DEVICE unsigned __sad(int x, int y, unsigned sum) { return __cl::abs_diff(x, y) + sum; }
__LS_DEVICE unsigned __usad(unsigned x, unsigned y, unsigned sum) { return __cl::abs_diff(x, y) + sum; }

__LS_DEVICE float __sinf(float x) { return sinf(x); }
__LS_DEVICE float __cosf(float x) { return cosf(x); }
__LS_DEVICE float __tanf(float x) { return tanf(x); }
__LS_DEVICE float __expf(float x) { return expf(x); }
__LS_DEVICE float __exp10f(float x) { return exp10f(x); }
__LS_DEVICE float __logf(float x) { return logf(x); }
__LS_DEVICE float __log2f(float x) { return log2f(x); }
__LS_DEVICE float __log10f(float x) { return log10f(x); }
__LS_DEVICE float __powf(float x, float y) { return powf(x, y); }
__LS_DEVICE void __sincosf(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
__LS_DEVICE float __fdividef(float x, float y) { return x / y; }
__LS_DEVICE float fdividef(float x, float y) { return x / y; }
__LS_DEVICE float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }
__LS_DEVICE float __frsqrt_rn(float x) { return rsqrtf(x); }
__LS_DEVICE float __fmaf_rn(float x, float y, float z) { return fmaf(x, y, z); }
__LS_DEVICE double __fma_rn(double x, double y, double z) { return fma(x, y, z); }

// These are never fused.
#define __LS_ROUNDED(Real, letter)                                                                                     \
    __LS_DEVICE Real __##letter##add_rn(Real x, Real y) { _Pragma("clang fp contract(off)") return x + y; }            \
    __LS_DEVICE Real __##letter##sub_rn(Real x, Real y) { _Pragma("clang fp contract(off)") return x - y; }            \
    __LS_DEVICE Real __##letter##mul_rn(Real x, Real y) { _Pragma("clang fp contract(off)") return x * y; }            \
    __LS_DEVICE Real __##letter##div_rn(Real x, Real y) { return x / y; }                                              \
    __LS_DEVICE Real __##letter##rcp_rn(Real x) { return 1 / x; }                                                      \
    __LS_DEVICE Real __##letter##sqrt_rn(Real x) { return sqrt(x); }
__LS_ROUNDED(float, f)
__LS_ROUNDED(double, d)

__LS_DEVICE int __float_as_int(float x) { return __cl::as_int(x); }
__LS_DEVICE unsigned __float_as_uint(float x) { return __cl::as_int(x); }
__LS_DEVICE float __int_as_float(int x) { return __cl::as_float(x); }
__LS_DEVICE float __uint_as_float(unsigned x) { return __cl::as_float(x); }
__LS_DEVICE long long __double_as_longlong(double x) { return __cl::as_long(x); }
__LS_DEVICE double __longlong_as_double(long long x) { return __cl::as_double(x); }
__LS_DEVICE int __double2hiint(double x) { return __cl::as_long(x) >> 32; }
__LS_DEVICE int __double2loint(double x) { return __cl::as_long(x); }
__LS_DEVICE double __hiloint2double(int high, int low) {
    return __cl::as_double((unsigned long)high << 32 | (unsigned)low);
}

#define __LS_CONVERSIONS(Real, Whole, whole)                                                                           \
    __LS_DEVICE Whole __##Real##2##whole##_rn(Real x) { return rint(x); }                                              \
    __LS_DEVICE Whole __##Real##2##whole##_rz(Real x) { return x; }                                                    \
    __LS_DEVICE Whole __##Real##2##whole##_ru(Real x) { return ceil(x); }                                              \
    __LS_DEVICE Whole __##Real##2##whole##_rd(Real x) { return floor(x); }                                             \
    __LS_DEVICE Real __##whole##2##Real##_rn(Whole x) { return x; }
__LS_CONVERSIONS(float, int, int) __LS_CONVERSIONS(float, unsigned, uint)
__LS_CONVERSIONS(float, long long, ll) __LS_CONVERSIONS(float, unsigned long long, ull)
__LS_CONVERSIONS(double, int, int) __LS_CONVERSIONS(double, unsigned, uint)
__LS_CONVERSIONS(double, long long, ll) __LS_CONVERSIONS(double, unsigned long long, ull)
__LS_DEVICE float __double2float_rn(double x) { return x; }

// Hints to the caches change no value.
#define __LS_LOAD(name) template <class Value> __LS_DEVICE Value name(const Value* address) { return *address; }
#define __LS_STORE(name)                                                                                               \
    template <class Value> __LS_DEVICE void name(Value* address, typename __cl::Only<true, Value>::type value) {       \
        *address = value;                                                                                              \
    }
__LS_LOAD(__ldg) __LS_LOAD(__ldca) __LS_LOAD(__ldcg) __LS_LOAD(__ldcs) __LS_LOAD(__ldlu)
__LS_STORE(__stwb) __LS_STORE(__stcg) __LS_STORE(__stcs) __LS_STORE(__stwt)
__LS_DEVICE void __nanosleep(unsigned) {}
