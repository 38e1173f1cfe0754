kernel void scan(global const int* input,
                 global int* output,
                 local int* scratch, uint n) {
  uint lid = get_local_id(0);
  scratch[lid] = input[lid];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint s = 1; s < n; s *= 2) {
    uint i = 2 * s * (lid + 1) - 1;
    if (i < n)
      scratch[i] += scratch[i - s];
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  // To do: the down-sweep.

  output[lid] = scratch[lid];
}
