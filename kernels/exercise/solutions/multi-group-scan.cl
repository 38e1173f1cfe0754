kernel void scan_blocks(global const T* input,
                        global T* output,
                        global T* sums,
                        local T* scratch, uint n) {
  uint lid = get_local_id(0);
  uint i = get_global_id(0);
  scratch[lid] = i < n ? input[i] : IDENTITY;
  // Now an inclusive scan, barriers and all.
  scan_group(scratch);

  if (i < n)
    output[i] = lid > 0 ? scratch[lid - 1] : IDENTITY;
  if (lid == get_local_size(0) - 1)
    sums[get_group_id(0)] = scratch[lid];
}

kernel void add_offsets(global T* output,
                        global const T* offsets,
                        uint n) {
  uint i = get_global_id(0);
  if (i < n)
    output[i] = combine(offsets[get_group_id(0)],
                        output[i]);
}
