kernel void sum(global const int* input,
                global int* total,
                local int* scratch, uint n) {
  uint lid = get_local_id(0);
  uint size = get_local_size(0);
  scratch[lid] = lid < n ? input[lid] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint s = size / 2; s > 0; s /= 2) {
    if (lid < s)
      scratch[lid] += scratch[lid + s];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (lid == 0)
    total[0] = scratch[0];
}
