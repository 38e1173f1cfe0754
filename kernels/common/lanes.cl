// Every lane gets the result of the whole sub-group.
T reduce_lanes(T x) {
  uint width = get_sub_group_size();
  for (uint s = width / 2; s > 0; s /= 2)
    x = combine(x, sub_group_shuffle_xor(x, s));
  return x;
}

// Leaves each sub-group's result in `scratch`.
void share(T x, local T* scratch) {
  x = reduce_lanes(x);
  if (get_sub_group_local_id() == 0)
    scratch[get_sub_group_id()] = x;
  barrier(CLK_LOCAL_MEM_FENCE);
}

// The result of the first `count` sub-groups.
T collect(local T* scratch, uint count) {
  T all = IDENTITY;
  for (uint k = 0; k < count; ++k)
    all = combine(all, scratch[k]);
  return all;
}
