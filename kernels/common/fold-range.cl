// Combines TERM of each value from `first` to `end`.
T fold_range(global const Value* input, uint first,
             uint end) {
  T all = IDENTITY;
  size_t i = first;
#if FLOATING
  // A compiler may not reorder these to use vectors.
  T part[RUN];
  EACH(j, RUN) part[j] = IDENTITY;
#pragma unroll 1
  for (; i + RUN <= end; i += RUN)
    EACH(j, RUN)
      part[j] = combine(part[j], input[i + j]);
  EACH(j, RUN) all = combine(all, part[j]);
#endif
  for (; i < end; ++i)
    all = combine(all, TERM(input[i]));
  return all;
}
