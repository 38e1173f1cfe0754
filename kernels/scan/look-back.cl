// What comes before a block. A group that is late is
// not waited for: its block is reduced here instead.
T look_back(global const T* input, global CELL* sums,
            global CELL* prefixes, uint patience) {
  uint size = get_local_size(0);
  T before = IDENTITY;
  for (int k = get_group_id(0) - 1; k >= 0; --k) {
    CELL prefix = atomic_read(prefixes + k);
    if (prefix != NOT_YET)
      return combine(prefix, before);
    CELL sum = NOT_YET;
    for (uint t = patience; t && sum == NOT_YET; --t)
      sum = atomic_read(sums + k);
    if (sum == NOT_YET) {
      sum = input[k * size];
      for (uint i = 1; i < size; ++i)
        sum = combine(sum, input[k * size + i]);
    }
    before = combine(sum, before);
  }
  return before;
}

kernel void scan(global const T* input,
                 global CELL* sums,
                 global CELL* prefixes,
                 global T* output, local T* scratch,
                 uint n, int inclusive,
                 uint patience) {
  local T offset;
  uint lid = get_local_id(0), gid = get_global_id(0);
  uint group = get_group_id(0);
  scratch[lid] = gid < n ? input[gid] : IDENTITY;
  scan_group(scratch);

  if (lid == 0) {
    T own = scratch[get_local_size(0) - 1];
    atomic_write(sums + group, own);
    offset =
        look_back(input, sums, prefixes, patience);
    atomic_write(prefixes + group,
                 combine(offset, own));
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (gid < n)
    output[gid] =
        combine(offset, inclusive ? scratch[lid]
                        : lid > 0 ? scratch[lid - 1]
                                  : IDENTITY);
}
