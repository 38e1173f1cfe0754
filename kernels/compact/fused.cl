// Predicate, scan and scatter within each block.
kernel void pack(global const T* input,
                 global T* packed, global uint* counts,
                 local uint* scratch, uint n) {
  uint lid = get_local_id(0), gid = get_global_id(0);
  int kept = gid < n && keep(input[gid]);
  scratch[lid] = kept;
  scan_group(scratch);

  if (kept)
    packed[gid - lid + scratch[lid] - 1] = input[gid];
  if (lid == get_local_size(0) - 1)
    counts[get_group_id(0)] = scratch[lid];
}

// Closes the gaps between the blocks.
kernel void join(global const T* packed,
                 global const uint* counts,
                 global const uint* starts,
                 global T* output,
                 global uint* count) {
  uint lid = get_local_id(0), group = get_group_id(0);
  if (lid < counts[group])
    output[starts[group] + lid] =
        packed[get_global_id(0)];
  if (lid == 0 && group == get_num_groups(0) - 1)
    count[0] = starts[group] + counts[group];
}
