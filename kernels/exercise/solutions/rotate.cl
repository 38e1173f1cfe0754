kernel void rotate_left(global int* data, uint n) {
  uint i = get_local_id(0);
  int next = i < n ? data[(i + 1) % n] : 0;
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (i < n)
    data[i] = next;
}
