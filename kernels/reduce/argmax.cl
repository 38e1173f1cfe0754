// Reduces pairs of a value and the index it came from.
kernel void argmax(global const T* input,
                   global const uint* origin,
                   global T* best, global uint* where,
                   local T* value, local uint* index,
                   uint n, int first) {
  uint lid = get_local_id(0), gid = get_global_id(0);
  if (gid < n) {
    value[lid] = input[gid];
    index[lid] = first ? gid : origin[gid];
  }
  for (uint s = 1; s < get_local_size(0); s *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid % (2 * s) == 0 && gid + s < n &&
        beats(value[lid + s], value[lid])) {
      value[lid] = value[lid + s];
      index[lid] = index[lid + s];
    }
  }
  if (lid == 0 && n > 0) {
    best[get_group_id(0)] = value[0];
    where[get_group_id(0)] = index[0];
  }
}
