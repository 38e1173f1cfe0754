// One unused cell after every `banks` cells moves the
// next ones into other banks.
#define AT(i) ((i) + (i) / banks)

void sweep(local T* scratch, global T* sums,
           uint block, uint banks) {
  uint lid = get_local_id(0);
  for (uint s = 1; s < block; s *= 2) {
    uint k = 2 * s * (lid + 1) - 1, i = AT(k);
    if (k < block)
      scratch[i] =
          combine(scratch[AT(k - s)], scratch[i]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (lid == 0) {
    sums[get_group_id(0)] = scratch[AT(block - 1)];
    scratch[AT(block - 1)] = IDENTITY;
  }
  for (uint s = block / 2; s > 0; s /= 2) {
    uint k = 2 * s * (lid + 1) - 1, i = AT(k);
    if (k < block) {
      T left = scratch[AT(k - s)];
      scratch[AT(k - s)] = scratch[i];
      scratch[i] = combine(scratch[i], left);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}

kernel void scan_blocks(
    global const T* input, global T* output,
    global T* sums, local T* scratch, uint n,
    uint block, int inclusive, uint banks) {
  uint lid = get_local_id(0);
  uint base = get_group_id(0) * block;
  for (uint i = lid; i < block; i += block / 2)
    scratch[AT(i)] = base + i < n ? input[base + i]
                                  : IDENTITY;
  barrier(CLK_LOCAL_MEM_FENCE);
  sweep(scratch, sums, block, banks);

  for (uint i = lid; i < block; i += block / 2)
    if (base + i < n)
      output[base + i] = inclusive
          ? combine(scratch[AT(i)], input[base + i])
          : scratch[AT(i)];
}
