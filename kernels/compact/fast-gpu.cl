// A sub-group packs what it keeps in local memory, so
// that neighbouring lanes store to neighbouring cells.
kernel void single_pass(
    global const T* restrict input, global long* sums,
    global long* prefixes, global T* restrict output,
    global uint* count, local uint* scratch,
    local T* stage, uint n, uint window, uint patience) {
  uint lane = get_sub_group_local_id();
  uint width = get_sub_group_size();
  uint first = (get_global_id(0) - lane) * RUNS + lane;
  Run x[RUNS];
  load_runs(x, input, first, width, n, 0);
  uint flags = 0;
  EACH(r, RUNS) EACH(j, RUN)
    if ((first + r * width) * RUN + j < n &&
        keep(x[r].at[j]))
      flags |= 1u << (r * RUN + j);
  uint at = look_back(popcount(flags), input, sums,
                      prefixes, scratch, window, patience);

  stage += get_sub_group_id() * width * RUN;
  EACH(r, RUNS) {
    uint own = flags >> r * RUN & ((1 << RUN) - 1);
    uint upto =
        sub_group_scan_inclusive_add(popcount(own));
    uint kept = sub_group_broadcast(upto, width - 1);
    uint to = upto - popcount(own);
    EACH(j, RUN)
      if (own >> j & 1)
        stage[to++] = x[r].at[j];
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    EACH(j, RUN) {
      uint i = j * width + lane;
      if (i < kept)
        output[at + i] = stage[i];
    }
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    at += kept;
  }
  if (get_global_id(0) == get_global_size(0) - 1)
    count[0] = at;
}
