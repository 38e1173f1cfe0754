// atomic_combine(cell, x) does *cell = combine(*cell,
// x) as one indivisible step.
#if BYTES == 4 && !FLOATING && !PRODUCT
#define atomic_sum atomic_add
#define BUILT_IN(name) PASTE(atomic_, name)
#define atomic_combine(cell, x) BUILT_IN(OP)(cell, x)
#else
// With no built-in for it, swap the new value in if
// the cell still holds the old one, and otherwise try
// again.
void atomic_combine(global T* cell, T x) {
  BITS seen = ATOMIC(add)(WORD_AT(cell), (BITS)0), old;
  do {
    old = seen;
    T next = combine(AS(T, old), x);
    seen = ATOMIC(cmpxchg)(WORD_AT(cell), old,
                           AS(BITS, next));
  } while (seen != old);
}
#endif
