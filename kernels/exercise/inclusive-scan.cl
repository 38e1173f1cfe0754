kernel void scan(global const int* input,
                 global int* output,
                 local int* scratch, uint n) {
  uint lid = get_local_id(0);
  uint size = get_local_size(0);
  scratch[lid] = lid < n ? input[lid] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  // To do: scan the values in scratch.

  if (lid < n)
    output[lid] = scratch[lid];
}
