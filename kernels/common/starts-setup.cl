// Where each list starts, if they are laid end to end.
kernel void add_up(global const uint* lengths,
                   global uint* starts,
                   global uint* total, uint lists) {
  uint sum = 0;
  for (uint i = 0; i < lists; ++i) {
    starts[i] = sum;
    sum += lengths[i];
  }
  starts[lists] = total[0] = sum;
}
