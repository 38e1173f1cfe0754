// Only the active work-items meet the barrier.
kernel void reduce(global const int* input,
                   global int* partial,
                   local int* scratch, uint n) {
  uint lid = get_local_id(0);
  uint gid = get_global_id(0);
  uint size = get_local_size(0);
  scratch[lid] = gid < n ? input[gid] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint s = size / 2; s > 0; s /= 2) {
    if (lid < s) {
      scratch[lid] += scratch[lid + s];
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  }
  if (lid == 0)
    partial[get_group_id(0)] = scratch[0];
}
