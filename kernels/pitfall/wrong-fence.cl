// The data is global, but the fence is local.
kernel void reduce(global int* data, uint n) {
  uint i = get_local_id(0);

  while (n > 1) {
    uint s = (n + 1) / 2;
    if (i + s < n)
      data[i] += data[i + s];
    barrier(CLK_LOCAL_MEM_FENCE);
    n = s;
  }
}
