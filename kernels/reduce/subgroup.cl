// Lanes swap values directly: no memory and no
// barrier.
T reduce_lanes(T x) {
  uint width = get_sub_group_size();
  for (uint s = width / 2; s > 0; s /= 2)
    x = combine(x, sub_group_shuffle_xor(x, s));
  return x;
}

kernel void reduce(global const T* input,
                   global T* partial,
                   local T* scratch, uint n) {
  uint gid = get_global_id(0);
  T own =
      reduce_lanes(gid < n ? input[gid] : IDENTITY);
  if (get_sub_group_local_id() == 0)
    scratch[get_sub_group_id()] = own;
  barrier(CLK_LOCAL_MEM_FENCE);

  if (get_local_id(0) == 0) {
    for (uint k = 1; k < get_num_sub_groups(); ++k)
      own = combine(own, scratch[k]);
    partial[get_group_id(0)] = own;
  }
}
