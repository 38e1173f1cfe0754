// The first step of the tree happens while loading.
kernel void reduce(global const T* input,
                   global T* partial,
                   local T* scratch, uint n) {
  uint lid = get_local_id(0), size = get_local_size(0);
  uint i = 2 * size * get_group_id(0) + lid;
  uint j = i + size;
  scratch[lid] = combine(i < n ? input[i] : IDENTITY,
                         j < n ? input[j] : IDENTITY);
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint s = size / 2; s > 0; s /= 2) {
    if (lid < s)
      scratch[lid] = combine(scratch[lid],
                             scratch[lid + s]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (lid == 0)
    partial[get_group_id(0)] = scratch[0];
}
