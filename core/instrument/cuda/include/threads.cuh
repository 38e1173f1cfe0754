// Who a thread is, and how it meets the others of its block and its warp.
#pragma once

#define __LS_AXIS(axis, query, dimension)                                                                              \
    static __device__ unsigned __##axis() { return __cl::query(dimension); }                                           \
    __declspec(property(get = __##axis)) unsigned axis;
#define __LS_COORDINATES(name, query)                                                                                  \
    struct __##name {                                                                                                  \
        __LS_AXIS(x, query, 0) __LS_AXIS(y, query, 1) __LS_AXIS(z, query, 2)                                           \
        __device__ operator uint3() const { return {__x(), __y(), __z()}; }                                            \
        __device__ operator dim3() const { return {__x(), __y(), __z()}; }                                             \
    };                                                                                                                 \
    extern const __device__ __##name name;

__LS_COORDINATES(threadIdx, get_local_id)
__LS_COORDINATES(blockIdx, get_group_id)
__LS_COORDINATES(blockDim, get_local_size)
__LS_COORDINATES(gridDim, get_num_groups)
constexpr int warpSize = 32;

namespace __cl {
__device__ void barrier(unsigned memories);
__device__ int work_group_reduce_add(int);

// Only the lanes in the mask take part.
__device__ void lanes_barrier(unsigned mask);
__device__ unsigned lanes_active();
__device__ unsigned lanes_ballot(unsigned mask, bool holds);
__device__ unsigned long lanes_match(unsigned mask, unsigned long bits);
template <class Number> __device__ Number lanes_shuffle(unsigned mask, Number value, unsigned lane);

__LS_DEVICE unsigned lane() { return get_local_linear_id() & 31; }
__LS_DEVICE int count(bool holds) {
    barrier(bothMemories);
    return work_group_reduce_add(holds);
}

// What is narrower than an int is promoted. A struct is refused.
template <class Value> using Shuffled = decltype(+Value());
__LS_DEVICE unsigned long bitsOf(float x) { return as_int(x); }
__LS_DEVICE unsigned long bitsOf(double x) { return as_long(x); }
template <class Whole> __LS_DEVICE unsigned long bitsOf(Whole x) { return x; }
} // namespace __cl

__LS_DEVICE void __syncthreads() { __cl::barrier(__cl::bothMemories); }
__LS_DEVICE int __syncthreads_count(int holds) { return __cl::count(holds); }
__LS_DEVICE int __syncthreads_or(int holds) { return __cl::count(holds) != 0; }
__LS_DEVICE int __syncthreads_and(int holds) { return __cl::count(!holds) == 0; }

__LS_DEVICE void __syncwarp(unsigned mask = 0xFFFFFFFF) { __cl::lanes_barrier(mask); }
__LS_DEVICE unsigned __activemask() { return __cl::lanes_active(); }
__LS_DEVICE unsigned __ballot_sync(unsigned mask, int holds) { return __cl::lanes_ballot(mask, holds); }
__LS_DEVICE int __any_sync(unsigned mask, int holds) { return __ballot_sync(mask, holds) != 0; }
__LS_DEVICE int __all_sync(unsigned mask, int holds) { return __ballot_sync(mask, !holds) == 0; }
__LS_DEVICE int __uni_sync(unsigned mask, int holds) { return !__any_sync(mask, holds) | __all_sync(mask, holds); }

template <class Number> __LS_DEVICE unsigned __match_any_sync(unsigned mask, Number value) {
    return __cl::lanes_match(__ballot_sync(mask, 1), __cl::bitsOf(value));
}
template <class Number> __LS_DEVICE unsigned __match_all_sync(unsigned mask, Number value, int* allAgree) {
    const bool agree = __match_any_sync(mask, value) == __ballot_sync(mask, 1);
    *allAgree = agree;
    return agree ? mask : 0;
}

#define __LS_REDUCE(name, Number)                                                                                      \
    namespace __cl { __device__ Number lanes_##name(unsigned mask, Number value); }                                    \
    __LS_DEVICE Number __reduce_##name##_sync(unsigned mask, Number value) { return __cl::lanes_##name(mask, value); }
__LS_REDUCE(add, int) __LS_REDUCE(min, int) __LS_REDUCE(max, int)
__LS_REDUCE(add, unsigned) __LS_REDUCE(min, unsigned) __LS_REDUCE(max, unsigned)
__LS_REDUCE(and, unsigned) __LS_REDUCE(or, unsigned) __LS_REDUCE(xor, unsigned)

// A warp is cut into runs of `width` lanes. `source` is the lane to read, in terms of `own` and of its run's `last`.
#define __LS_SHUFFLE(name, Operand, source)                                                                            \
    template <class Value>                                                                                             \
    __LS_DEVICE __cl::Shuffled<Value> name##_sync(unsigned mask, Value value, Operand operand, int width = 32) {       \
        const unsigned own = __cl::lane();                                                                             \
        const unsigned last = own | (width - 1);                                                                       \
        const unsigned by = operand & 31;                                                                              \
        return __cl::lanes_shuffle(mask, +value, source);                                                              \
    }                                                                                                                  \
    template <class Value> __LS_DEVICE __cl::Shuffled<Value> name(Value value, Operand operand, int width = 32) {      \
        return name##_sync(__activemask(), value, operand, width);                                                     \
    }
__LS_SHUFFLE(__shfl, int, (own & -width) | (by & (width - 1)))
__LS_SHUFFLE(__shfl_up, unsigned, by <= (own & (width - 1)) ? own - by : own)
__LS_SHUFFLE(__shfl_down, unsigned, own + by <= last ? own + by : own)
__LS_SHUFFLE(__shfl_xor, int, (own ^ by) <= last ? own ^ by : own)

// From before CUDA 9, like the shuffles without a mask.
__LS_DEVICE unsigned __ballot(int holds) { return __ballot_sync(__activemask(), holds); }
__LS_DEVICE int __any(int holds) { return __any_sync(__activemask(), holds); }
__LS_DEVICE int __all(int holds) { return __all_sync(__activemask(), holds); }
