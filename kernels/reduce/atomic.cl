// One launch: each group adds its result to the total.
kernel void reduce(global const T* input,
                   global T* total, local T* scratch,
                   uint n) {
  uint lid = get_local_id(0);
  uint gid = get_global_id(0);
  scratch[lid] = gid < n ? input[gid] : IDENTITY;
  reduce_group(scratch);

  if (lid == 0)
    atomic_combine(total, scratch[0]);
}
