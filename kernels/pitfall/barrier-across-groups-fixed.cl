// One level. The host launches it again for the
// next, and a launch waits for every group.
kernel void reduce(global int* data, uint n) {
  uint i = get_global_id(0);

  uint s = (n + 1) / 2;
  if (i + s < n)
    data[i] += data[i + s];
}
