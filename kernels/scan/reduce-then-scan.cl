// `offsets` holds what comes before each block, so the
// results are final when they are first written.
kernel void scan(global const T* input,
                 global const T* offsets,
                 global T* output, local T* scratch,
                 uint n, int inclusive) {
  uint lid = get_local_id(0), gid = get_global_id(0);
  uint group = get_group_id(0);
  scratch[lid] = gid < n ? input[gid] : IDENTITY;
  scan_group(scratch);

  if (gid < n)
    output[gid] = combine(
        group > 0 ? offsets[group] : IDENTITY,
        inclusive ? scratch[lid]
        : lid > 0 ? scratch[lid - 1] : IDENTITY);
}
