kernel void histogram(global const int* input,
                      global uint* counts,
                      local uint* tally,
                      uint n, uint bins) {
  uint i = get_global_id(0);
  uint lid = get_local_id(0);
  uint size = get_local_size(0);
  for (uint b = lid; b < bins; b += size)
    tally[b] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  if (i < n)
    atomic_inc(&tally[input[i]]);
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint b = lid; b < bins; b += size)
    atomic_add(&counts[b], tally[b]);
}
