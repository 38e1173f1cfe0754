// A carry reaches the values before a block's first
// head.
kernel void add_carries(global const uint* heads,
                        global const T* carries,
                        global T* output, uint n) {
  local uint first;
  uint lid = get_local_id(0), gid = get_global_id(0);
  uint group = get_group_id(0);
  if (lid == 0)
    first = get_local_size(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (gid < n && heads[gid])
    atomic_min(&first, lid);
  barrier(CLK_LOCAL_MEM_FENCE);

  if (gid < n && group > 0 && lid < first)
    output[gid] =
        combine(carries[group - 1], output[gid]);
}
