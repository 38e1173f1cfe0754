// Two local arrays take turns, so one barrier is
// enough.
kernel void scan_blocks(
    global const T* input, global T* output,
    global T* sums, local T* scratch, local T* spare,
    uint n, uint block, int inclusive) {
  uint i = get_local_id(0);
  load_block(input, scratch, n, block);

  local T *from = scratch, *to = spare;
  for (uint s = 1; s < block; s *= 2) {
    to[i] = i >= s ? combine(from[i - s], from[i])
                   : from[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    local T* written = to;
    to = from;
    from = written;
  }
  store_block(from, output, sums, n, block, inclusive);
}
