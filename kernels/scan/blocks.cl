// Copies this group's `block` values into local
// memory.
void load_block(global const T* input,
                local T* scratch, uint n, uint block) {
  uint base = get_group_id(0) * block;
  uint size = get_local_size(0);
  for (uint i = get_local_id(0); i < block; i += size)
    scratch[i] =
        base + i < n ? input[base + i] : IDENTITY;
  barrier(CLK_LOCAL_MEM_FENCE);
}

// Writes out an inclusive scan, or shifts it one place
// to the right to make it exclusive.
void store_block(local T* scratch, global T* output,
                 global T* sums, uint n, uint block,
                 int inclusive) {
  uint base = get_group_id(0) * block;
  uint size = get_local_size(0);
  for (uint i = get_local_id(0); i < block; i += size)
    if (base + i < n)
      output[base + i] = inclusive ? scratch[i]
                         : i > 0   ? scratch[i - 1]
                                   : IDENTITY;
  if (get_local_id(0) == 0)
    sums[get_group_id(0)] = scratch[block - 1];
}
