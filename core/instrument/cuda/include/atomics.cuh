// Atomics and fences.
#pragma once

namespace __cl {
// As Clang numbers OpenCL C's.
enum { bothMemories = 3, relaxed = 0, sequential = 5, block = 1, device = 2 };
__device__ void atomic_work_item_fence(unsigned memories, int order, int scope);
template <class Number> __device__ Number atomic_cmpxchg(Number*, Number, Number, int order, int failure, int scope);
} // namespace __cl

__LS_DEVICE void __threadfence_block() { __cl::atomic_work_item_fence(__cl::bothMemories, __cl::sequential, __cl::block); }
__LS_DEVICE void __threadfence() { __cl::atomic_work_item_fence(__cl::bothMemories, __cl::sequential, __cl::device); }
__LS_DEVICE void __threadfence_system() { __threadfence(); }

#define __LS_SCOPES(FORM, name, ...)                                                                                   \
    FORM(name, device, __VA_ARGS__) FORM(name##_block, block, __VA_ARGS__) FORM(name##_system, device, __VA_ARGS__)
#define __LS_UPDATE(name, scope, primitive, Number)                                                                    \
    __LS_DEVICE Number name(Number* address, Number value) {                                                           \
        return __cl::primitive(address, value, __cl::relaxed, __cl::scope);                                            \
    }
#define __LS_SWAP(name, scope, Number)                                                                                 \
    __LS_DEVICE Number name(Number* address, Number expected, Number value) {                                          \
        return __cl::atomic_cmpxchg(address, expected, value, __cl::relaxed, __cl::relaxed, __cl::scope);              \
    }
#define __LS_PRIMITIVE(primitive)                                                                                      \
    namespace __cl { template <class Number> __device__ Number primitive(Number*, Number, int order, int scope); }
#define __LS_ATOMIC(name, primitive, Number) __LS_SCOPES(__LS_UPDATE, name, primitive, Number)
#define __LS_ATOMICS(name, primitive)                                                                                  \
    __LS_PRIMITIVE(primitive) __LS_ATOMIC(name, primitive, int) __LS_ATOMIC(name, primitive, unsigned)                 \
    __LS_ATOMIC(name, primitive, unsigned long long)

__LS_ATOMICS(atomicAdd, atomic_add) __LS_ATOMIC(atomicAdd, atomic_add, float) __LS_ATOMIC(atomicAdd, atomic_add, double)
__LS_ATOMICS(atomicSub, atomic_sub)
__LS_ATOMICS(atomicExch, atomic_xchg) __LS_ATOMIC(atomicExch, atomic_xchg, float)
__LS_ATOMICS(atomicMin, atomic_min) __LS_ATOMIC(atomicMin, atomic_min, long long)
__LS_ATOMICS(atomicMax, atomic_max) __LS_ATOMIC(atomicMax, atomic_max, long long)
__LS_ATOMICS(atomicAnd, atomic_and) __LS_ATOMIC(atomicAnd, atomic_and, long long)
__LS_ATOMICS(atomicOr, atomic_or) __LS_ATOMIC(atomicOr, atomic_or, long long)
__LS_ATOMICS(atomicXor, atomic_xor) __LS_ATOMIC(atomicXor, atomic_xor, long long)
__LS_PRIMITIVE(atomic_inc_within) __LS_ATOMIC(atomicInc, atomic_inc_within, unsigned)
__LS_PRIMITIVE(atomic_dec_within) __LS_ATOMIC(atomicDec, atomic_dec_within, unsigned)
__LS_SCOPES(__LS_SWAP, atomicCAS, int) __LS_SCOPES(__LS_SWAP, atomicCAS, unsigned)
__LS_SCOPES(__LS_SWAP, atomicCAS, unsigned long long) __LS_SCOPES(__LS_SWAP, atomicCAS, unsigned short)
