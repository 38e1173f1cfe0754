// Fewer groups, each counting many more values.
kernel void histogram(global const T* input,
                      global uint* counts,
                      local uint* tally, uint n,
                      uint bins) {
  uint lid = get_local_id(0), size = get_local_size(0);
  for (uint b = lid; b < bins; b += size)
    tally[b] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  uint step = get_global_size(0);
  for (uint i = get_global_id(0); i < n; i += step)
    atomic_inc(&tally[input[i]]);
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint b = lid; b < bins; b += size)
    if (tally[b] > 0)
      atomic_add(&counts[b], tally[b]);
}
