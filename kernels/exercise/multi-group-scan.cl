kernel void scan_blocks(global const T* input,
                        global T* output,
                        global T* sums,
                        local T* scratch, uint n) {
  uint lid = get_local_id(0);
  uint i = get_global_id(0);
  scratch[lid] = i < n ? input[i] : IDENTITY;
  // Now an inclusive scan, barriers and all.
  scan_group(scratch);

  // To do: make it exclusive, and fill in sums.
  if (i < n)
    output[i] = scratch[lid];
}

kernel void add_offsets(global T* output,
                        global const T* offsets,
                        uint n) {
  uint i = get_global_id(0);
  // To do: take in this block's offset.
}
