kernel void sum(global const int* input,
                global int* total,
                local int* scratch, uint n) {
  uint lid = get_local_id(0);
  uint size = get_local_size(0);
  scratch[lid] = lid < n ? input[lid] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  // To do: these cells lie 2 * s apart.
  for (uint s = 1; s < size; s *= 2) {
    uint i = 2 * s * lid;
    if (i < size)
      scratch[i] += scratch[i + s];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (lid == 0)
    total[0] = scratch[0];
}
