// Neighbours count in different copies of the bins.
kernel void histogram(global const T* restrict input,
                      global uint* counts,
                      local uint* tally, uint n,
                      uint bins, uint tile) {
  uint lid = get_local_id(0), size = get_local_size(0);
  for (uint b = lid; b < bins * COPIES; b += size)
    tally[b] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  local uint* own = tally + lid % COPIES;
  uint step = get_num_groups(0) * tile;
  for (uint i = get_group_id(0) * tile; i < n;
       i += step) {
    Run x[RUNS];
    uint first = i / RUN + lid;
    load_runs(x, input, first, size, n, 0);
    EACH(r, RUNS) EACH(j, RUN)
      if ((first + r * size) * RUN + j < n)
        atomic_inc(own + (uint)x[r].at[j] * COPIES);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint b = lid; b < bins; b += size)
    merge(tally, counts, b);
}
