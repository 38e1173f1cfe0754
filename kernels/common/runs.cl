// A run of neighbouring values moves in one access.
// Each work-item has RUNS of them, `step` runs apart.
typedef struct __attribute__((aligned(RUN * sizeof(T)))) {
  T at[RUN];
} Run;

#define EACH(i, count) \
  _Pragma("unroll") for (uint i = 0; i < (count); ++i)

bool all_before(uint first, uint step, uint n) {
  return (first + (RUNS - 1) * step + 1) * RUN <= n;
}

void load_runs(Run* x, global const T* input, uint first,
               uint step, uint n, T padding) {
  if (all_before(first, step, n)) {
    global const Run* from = (global const Run*)input;
    from += first;
    EACH(r, RUNS) x[r] = from[r * step];
    return;
  }
  EACH(r, RUNS) EACH(j, RUN) {
    uint i = (first + r * step) * RUN + j;
    x[r].at[j] = i < n ? input[i] : padding;
  }
}

void store_runs(const Run* x, global T* output,
                uint first, uint step, uint n) {
  if (all_before(first, step, n)) {
    global Run* to = (global Run*)output + first;
    EACH(r, RUNS) to[r * step] = x[r];
    return;
  }
  EACH(r, RUNS) EACH(j, RUN) {
    uint i = (first + r * step) * RUN + j;
    if (i < n)
      output[i] = x[r].at[j];
  }
}

// The input's type, for files in which T is a count.
typedef T Value;
