// Joins scanned runs of 1, 2, 4, ... values in pairs.
kernel void scan_blocks(
    global const T* input, global T* output,
    global T* sums, local T* scratch, uint n,
    uint block, int inclusive) {
  uint lid = get_local_id(0);
  load_block(input, scratch, n, block);

  for (uint s = 1; s < block; s *= 2) {
    uint last = lid / s * 2 * s + s - 1;
    uint i = last + 1 + lid % s;
    scratch[i] = combine(scratch[last], scratch[i]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  store_block(scratch, output, sums, n, block,
              inclusive);
}
