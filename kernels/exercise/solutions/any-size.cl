kernel void reduce(global const T* input,
                   global T* total,
                   local T* scratch, uint n) {
  uint lid = get_local_id(0);
  uint size = get_local_size(0);
  scratch[lid] = lid < n ? input[lid] : IDENTITY;
  barrier(CLK_LOCAL_MEM_FENCE);

  while (size > 1) {
    uint s = (size + 1) / 2;
    if (lid + s < size)
      scratch[lid] = combine(scratch[lid],
                             scratch[lid + s]);
    barrier(CLK_LOCAL_MEM_FENCE);
    size = s;
  }
  if (lid == 0)
    total[0] = scratch[0];
}
