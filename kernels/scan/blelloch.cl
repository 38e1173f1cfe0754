// Sweeps up a tree of sums, and down again with
// prefixes.
void sweep(local T* scratch, global T* sums,
           uint block) {
  uint lid = get_local_id(0);
  for (uint s = 1; s < block; s *= 2) {
    uint i = 2 * s * (lid + 1) - 1;
    if (i < block)
      scratch[i] = combine(scratch[i - s], scratch[i]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (lid == 0) {
    sums[get_group_id(0)] = scratch[block - 1];
    scratch[block - 1] = IDENTITY;
  }
  for (uint s = block / 2; s > 0; s /= 2) {
    uint i = 2 * s * (lid + 1) - 1;
    if (i < block) {
      T left = scratch[i - s];
      scratch[i - s] = scratch[i];
      scratch[i] = combine(scratch[i], left);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}

kernel void scan_blocks(
    global const T* input, global T* output,
    global T* sums, local T* scratch, uint n,
    uint block, int inclusive) {
  load_block(input, scratch, n, block);
  sweep(scratch, sums, block);

  uint base = get_group_id(0) * block;
  uint lid = get_local_id(0);
  for (uint i = lid; i < block; i += block / 2)
    if (base + i < n)
      output[base + i] = inclusive
          ? combine(scratch[i], input[base + i])
          : scratch[i];
}
