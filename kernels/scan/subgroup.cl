// Lanes scan by shuffles, and sub-groups meet only
// once.
kernel void scan_blocks(
    global const T* input, global T* output,
    global T* sums, local T* scratch, uint n,
    int inclusive) {
  uint gid = get_global_id(0);
  uint lane = get_sub_group_local_id();
  T x = gid < n ? input[gid] : IDENTITY;
  for (uint s = 1; s < get_sub_group_size(); s *= 2) {
    T left = sub_group_shuffle(x, lane - min(lane, s));
    if (lane >= s)
      x = combine(left, x);
  }
  if (lane == get_sub_group_size() - 1)
    scratch[get_sub_group_id()] = x;
  barrier(CLK_LOCAL_MEM_FENCE);

  T before = IDENTITY;
  for (uint k = 0; k < get_sub_group_id(); ++k)
    before = combine(before, scratch[k]);
  x = combine(before, x);
  if (get_local_id(0) == get_local_size(0) - 1)
    sums[get_group_id(0)] = x;
  T last = sub_group_shuffle(x, lane - min(lane, 1u));
  if (gid < n)
    output[gid] = inclusive  ? x
                  : lane > 0 ? last
                             : before;
}
