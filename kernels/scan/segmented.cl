// An inclusive scan in which nothing flows past a
// head. `seen` becomes: is there a head here or to the
// left?
void scan_segments(local T* scratch,
                   local uint* seen) {
  uint lid = get_local_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint s = 1; s < get_local_size(0); s *= 2) {
    uint last = lid / s * s - 1;
    if ((lid & s) && !seen[lid]) {
      scratch[lid] =
          combine(scratch[last], scratch[lid]);
      seen[lid] = seen[last];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}

kernel void scan_blocks(
    global const T* input, global const uint* heads,
    global T* output, global T* tails,
    global uint* cut, local T* scratch,
    local uint* seen, uint n, int inclusive) {
  uint lid = get_local_id(0), gid = get_global_id(0);
  scratch[lid] = gid < n ? input[gid] : IDENTITY;
  seen[lid] = gid < n && heads[gid];
  scan_segments(scratch, seen);

  if (gid < n)
    output[gid] = inclusive ? scratch[lid]
        : lid == 0 || heads[gid] ? IDENTITY
                                 : scratch[lid - 1];
  if (lid == get_local_size(0) - 1) {
    tails[get_group_id(0)] = scratch[lid];
    cut[get_group_id(0)] = seen[lid];
  }
}
