// Neighbours first: the gaps between workers double.
kernel void reduce(global const T* input,
                   global T* partial,
                   local T* scratch, uint n) {
  uint lid = get_local_id(0);
  uint gid = get_global_id(0);
  uint size = get_local_size(0);
  scratch[lid] = gid < n ? input[gid] : IDENTITY;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint s = 1; s < size; s *= 2) {
    if (lid % (2 * s) == 0)
      scratch[lid] = combine(scratch[lid],
                             scratch[lid + s]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (lid == 0)
    partial[get_group_id(0)] = scratch[0];
}
