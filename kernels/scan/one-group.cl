// One work-group scans in place, in global memory.
kernel void scan(global T* data, uint n,
                 int inclusive) {
  uint i = get_local_id(0);

  for (uint s = 1; s < n; s *= 2) {
    T left = i >= s && i < n ? data[i - s] : IDENTITY;
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (i >= s && i < n)
      data[i] = combine(left, data[i]);
    barrier(CLK_GLOBAL_MEM_FENCE);
  }
  if (!inclusive) {
    T before = i > 0 && i < n ? data[i - 1] : IDENTITY;
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (i < n)
      data[i] = before;
  }
}
