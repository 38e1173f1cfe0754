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

  if (lid == 0)
    scratch[n - 1] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint s = n / 2; s > 0; s /= 2) {
    uint i = 2 * s * (lid + 1) - 1;
    if (i < n) {
      int left = scratch[i - s];
      scratch[i - s] = scratch[i];
      scratch[i] += left;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  output[lid] = scratch[lid];
}
