// One group does every sweep, and copies each one back.
kernel void relax_plainly(global T* input, global T* spare,
                          uint n, uint columns,
                          uint sweeps) {
  uint first = columns + get_local_id(0);
  uint step = get_local_size(0);
  for (uint s = 0; s < sweeps; ++s) {
    for (uint i = first; i + columns < n; i += step)
      spare[i] = (i + 1) % columns < 2 ? input[i] :
          (input[i - columns] + input[i + columns] +
           input[i - 1] + input[i + 1]) / 4;
    barrier(CLK_GLOBAL_MEM_FENCE);
    for (uint i = first; i + columns < n; i += step)
      input[i] = spare[i];
    barrier(CLK_GLOBAL_MEM_FENCE);
  }
}
