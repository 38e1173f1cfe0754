// Takes each work-item's own result, and gives that of
// everything before its sub-group. `window` work-items
// look back at once: the last at a finished prefix,
// the others at the sums of the tiles after that.
T look_back(T own, global const Value* input,
            global long* sums, global long* prefixes,
            local T* scratch, uint window,
            uint patience) {
  uint lid = get_local_id(0), group = get_group_id(0);
  uint tile = get_local_size(0) * RUNS * RUN;
  uint count = get_num_sub_groups();
  share(own, scratch);
  T total = IDENTITY, got = IDENTITY;
  if (lid == 0) {
    total = collect(scratch, count);
    publish(sums, group, total);
  }

  if (lid < window)
    got = fetch(input, sums, prefixes, group - 1 - lid,
                lid == window - 1, tile, patience);
  share(got, scratch + count);
  uint used = (window - 1) / get_sub_group_size() + 1;
  T before = collect(scratch + count, used);
  if (lid == 0)
    publish(prefixes, group, combine(before, total));
  return combine(before,
                 collect(scratch, get_sub_group_id()));
}
