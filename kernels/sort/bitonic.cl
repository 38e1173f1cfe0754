// A run first meets its mirror image, and then halves.
// A partner beyond the end counts as infinite.
uint partner(uint i, uint run, uint s, uint n) {
  uint j = i ^ (s == run / 2 ? run - 1 : s);
  return j < n ? j : i;
}

// Sorts each group's block. Two arrays take turns.
kernel void sort_blocks(global T* data, local T* block,
                        local T* spare, uint n) {
  uint i = get_local_id(0), gid = get_global_id(0);
  local T *from = block, *to = spare;
  from[i] = gid < n ? data[gid] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint run = 2; run <= get_local_size(0); run *= 2)
    for (uint s = run / 2; s > 0; s /= 2) {
      uint j = partner(gid, run, s, n) - (gid - i);
      if (i < j)
        to[i] = min(from[i], from[j]);
      else
        to[i] = max(from[i], from[j]);
      barrier(CLK_LOCAL_MEM_FENCE);
      local T* written = to;
      to = from, from = written;
    }
  if (gid < n)
    data[gid] = from[i];
}

// One step of a run that is longer than a block.
kernel void exchange(global const T* from, global T* to,
                     uint run, uint s, uint n) {
  uint i = get_global_id(0), j = partner(i, run, s, n);
  if (i < j)
    to[i] = min(from[i], from[j]);
  else if (i < n)
    to[i] = max(from[i], from[j]);
}
