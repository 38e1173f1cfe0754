// Rounding up leaves no value behind.
kernel void reduce(global const int* input,
                   global int* partial,
                   local int* scratch, uint n) {
  uint lid = get_local_id(0);
  uint gid = get_global_id(0);
  uint size = get_local_size(0);
  scratch[lid] = gid < n ? input[gid] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  while (size > 1) {
    uint s = (size + 1) / 2;
    if (lid + s < size)
      scratch[lid] += scratch[lid + s];
    barrier(CLK_LOCAL_MEM_FENCE);
    size = s;
  }
  if (lid == 0)
    partial[get_group_id(0)] = scratch[0];
}
