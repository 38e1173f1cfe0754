// Each work-item has several wide loads under way.
kernel void reduce(global const T* restrict input,
                   global T* partial,
                   local T* scratch, uint n,
                   uint tile) {
  uint lid = get_local_id(0), size = get_local_size(0);
  uint step = get_num_groups(0) * tile;
  T own = IDENTITY;
  for (uint i = get_group_id(0) * tile; i < n;
       i += step) {
    Run x[RUNS];
    load_runs(x, input, i / RUN + lid, size, n,
              IDENTITY);
    EACH(r, RUNS) EACH(j, RUN)
      own = combine(own, x[r].at[j]);
  }

  share(own, scratch);
  if (lid == 0)
    partial[get_group_id(0)] =
        collect(scratch, get_num_sub_groups());
}
