// A reduction tree, then a second tree to fill the
// gaps.
kernel void scan_blocks(
    global const T* input, global T* output,
    global T* sums, local T* scratch, uint n,
    uint block, int inclusive) {
  uint lid = get_local_id(0);
  load_block(input, scratch, n, block);

  for (uint s = 1; s < block; s *= 2) {
    uint i = 2 * s * (lid + 1) - 1;
    if (i < block)
      scratch[i] = combine(scratch[i - s], scratch[i]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (uint s = block / 4; s > 0; s /= 2) {
    uint j = 2 * s * (lid + 1) - 1 + s;
    if (j < block)
      scratch[j] = combine(scratch[j - s], scratch[j]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  store_block(scratch, output, sums, n, block,
              inclusive);
}
