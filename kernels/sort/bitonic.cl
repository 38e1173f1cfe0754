// Sorts each group's block. A run first meets its mirror.
kernel void sort_blocks(global T* data,
                        local T* block, uint n) {
  uint i = get_local_id(0), gid = get_global_id(0);
  uint size = get_local_size(0), first = gid - i;
  if (gid < n)
    block[i] = data[gid];
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint run = 2; run <= size; run *= 2)
    for (uint s = run / 2; s > 0; s /= 2) {
      uint j = i ^ (s == run / 2 ? run - 1 : s);
      if (i < j && first + j < n) {
        T a = block[i], b = block[j];
        block[i] = b < a ? b : a, block[j] = b < a ? a : b;
      }
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  if (gid < n)
    data[gid] = block[i];
}

// One step of a run that is longer than a block.
kernel void exchange(global T* data, uint run, uint s,
                     uint n) {
  uint i = get_global_id(0);
  uint j = i ^ (s == run / 2 ? run - 1 : s);
  if (i < j && j < n) {
    T a = data[i], b = data[j];
    data[i] = b < a ? b : a, data[j] = b < a ? a : b;
  }
}
