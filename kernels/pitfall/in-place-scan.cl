// Cells are read and overwritten in one step.
kernel void scan(global const int* input,
                 global int* output,
                 local int* sums, uint n) {
  uint i = get_local_id(0);
  sums[i] = input[i];
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint s = 1; s < n; s *= 2) {
    if (i >= s)
      sums[i] += sums[i - s];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  output[i] = sums[i];
}
