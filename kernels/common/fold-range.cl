// Combines TERM of each value from `first` to `end`.
// RUN separate results let a compiler use vectors.
T fold_range(global const Value* input, uint first,
             uint end) {
  T part[RUN];
  EACH(j, RUN) part[j] = IDENTITY;
  size_t i = first;
#pragma unroll 1
  for (; i + RUN <= end; i += RUN)
    EACH(j, RUN)
      part[j] = combine(part[j], TERM(input[i + j]));

  T all = IDENTITY;
#pragma unroll 1
  for (; i < end; ++i)
    all = combine(all, TERM(input[i]));
  EACH(j, RUN) all = combine(all, part[j]);
  return all;
}
