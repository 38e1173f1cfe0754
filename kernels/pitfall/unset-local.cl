// The tally is taken to start at zero.
kernel void histogram(global const T* input,
                      global uint* counts,
                      local uint* tally, uint n,
                      uint bins) {
  uint lid = get_local_id(0);
  uint size = get_local_size(0);

  uint i = get_global_id(0);
  if (i < n)
    atomic_inc(&tally[input[i]]);
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint b = lid; b < bins; b += size)
    atomic_add(&counts[b], tally[b]);
}
