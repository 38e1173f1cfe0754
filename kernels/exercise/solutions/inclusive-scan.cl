kernel void scan(global const int* input,
                 global int* output,
                 local int* scratch, uint n) {
  uint lid = get_local_id(0);
  uint size = get_local_size(0);
  scratch[lid] = lid < n ? input[lid] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint s = 1; s < size; s *= 2) {
    int left = lid >= s ? scratch[lid - s] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    scratch[lid] += left;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (lid < n)
    output[lid] = scratch[lid];
}
