// One work-group reduces in place, in global memory.
kernel void reduce(global T* data, global T* result,
                   uint n) {
  uint lid = get_local_id(0);

  for (uint s = get_local_size(0); s > 0; s /= 2) {
    if (lid < s && lid + s < n)
      data[lid] = combine(data[lid], data[lid + s]);
    barrier(CLK_GLOBAL_MEM_FENCE);
  }
  if (lid == 0)
    result[0] = n > 0 ? data[0] : IDENTITY;
}
