// atomic_combine(cell, x) does *cell = combine(*cell,
// x) as one indivisible step.
#if BYTES == 4 && !FLOATING && !PRODUCT
#define atomic_sum atomicAdd
#define atomic_min atomicMin
#define atomic_max atomicMax
#define atomic_and atomicAnd
#define atomic_or atomicOr
#define atomic_xor atomicXor
#define PASTE(first, second) first##second
#define BUILT_IN(name) PASTE(atomic_, name)
#define atomic_combine(cell, x) BUILT_IN(OP)(cell, x)
#else
// With no built-in for it, swap the new value in if
// the cell still holds the old one, and otherwise try
// again.
__device__ void atomic_combine(T* cell, T x) {
    Bits seen = atomicAdd((Bits*)cell, 0), old;
    do {
        old = seen;
        T next = combine(CELL_OF(old), x);
        seen = atomicCAS((Bits*)cell, old, BITS_OF(next));
    } while (seen != old);
}
#endif
