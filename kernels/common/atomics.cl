// OpenCL's atomics work on integers of 32 or 64 bits.
// These macros move a CELL, which holds any T, as
// bits.
#if BYTES == 8
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#define CELL T
#define BITS ulong
#define ATOMIC(name) atom_##name
#else
#if FLOATING
#define CELL float
#else
#define CELL int
#endif
#define BITS uint
#define ATOMIC(name) atomic_##name
#endif

#define PASTE(first, second) first##second
#define AS(type, value) PASTE(as_, type)(value)
#define WORD_AT(cell) ((volatile global BITS*)(cell))

#define atomic_read(cell) \
  AS(CELL, ATOMIC(add)(WORD_AT(cell), (BITS)0))
#define atomic_write(cell, value) \
  ATOMIC(xchg)(WORD_AT(cell), AS(BITS, (CELL)(value)))
