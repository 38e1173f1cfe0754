// CUDA's atomics work on integers of 32 or 64 bits.
// These macros move a CELL, which holds any T, as
// bits.
#if BYTES == 8
#define CELL T
typedef unsigned long long Bits;
#else
#if FLOATING
#define CELL float
#else
#define CELL int
#endif
typedef unsigned Bits;
#endif

#if !FLOATING
#define BITS_OF(value) ((Bits)(value))
#define CELL_OF(bits) ((CELL)(bits))
#elif BYTES == 8
#define BITS_OF(value) ((Bits)__double_as_longlong(value))
#define CELL_OF(bits) __longlong_as_double(bits)
#else
#define BITS_OF(value) __float_as_uint(value)
#define CELL_OF(bits) __uint_as_float(bits)
#endif

#define atomic_read(cell) CELL_OF(atomicAdd((Bits*)(cell), 0))
#define atomic_write(cell, value) atomicExch((Bits*)(cell), BITS_OF(value))
