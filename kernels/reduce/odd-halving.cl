// Rounding the half up suits a group of any size.
kernel void reduce(global const T* input,
                   global T* partial,
                   local T* scratch, uint n) {
  uint lid = get_local_id(0);
  uint gid = get_global_id(0);
  scratch[lid] = gid < n ? input[gid] : IDENTITY;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint left = get_local_size(0); left > 1;) {
    uint s = (left + 1) / 2;
    if (lid + s < left)
      scratch[lid] = combine(scratch[lid],
                             scratch[lid + s]);
    barrier(CLK_LOCAL_MEM_FENCE);
    left = s;
  }
  if (lid == 0)
    partial[get_group_id(0)] = scratch[0];
}
