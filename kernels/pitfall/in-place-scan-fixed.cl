// All read before any writes.
kernel void scan(global const int* input,
                 global int* output,
                 local int* sums, uint n) {
  uint i = get_local_id(0);
  sums[i] = input[i];
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint s = 1; s < n; s *= 2) {
    int left = i >= s ? sums[i - s] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i >= s)
      sums[i] += left;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  output[i] = sums[i];
}
