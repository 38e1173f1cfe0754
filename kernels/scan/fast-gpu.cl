// An inclusive scan of one value from each lane.
T scan_lanes(T x) {
  uint lane = get_sub_group_local_id();
  for (uint s = 1; s < get_sub_group_size(); s *= 2) {
    T left = sub_group_shuffle(x, lane - min(lane, s));
    if (lane >= s)
      x = combine(left, x);
  }
  return x;
}

T total_of(const Run* x) {
  T total = x->at[0];
  EACH(j, RUN - 1) total = combine(total, x->at[j + 1]);
  return total;
}

// A tile stays in registers from its load to its store.
kernel void single_pass(
    global const T* restrict input, global long* sums,
    global long* prefixes, global T* restrict output,
    local T* scratch, uint n, uint window,
    uint patience) {
  uint lane = get_sub_group_local_id();
  uint width = get_sub_group_size();
  uint first = (get_global_id(0) - lane) * RUNS + lane;
  Run x[RUNS];
  load_runs(x, input, first, width, n, IDENTITY);
  T own = IDENTITY;
  EACH(r, RUNS) own = combine(own, total_of(x + r));
  T carry = look_back(own, input, sums, prefixes,
                      scratch, window, patience);

  EACH(r, RUNS) {
    T upto = combine(carry, scan_lanes(total_of(x + r)));
    T left = sub_group_shuffle(upto, lane - (lane > 0));
    T before = lane > 0 ? left : carry;
    carry = sub_group_shuffle(upto, width - 1);
    EACH(j, RUN) {
      T after = combine(before, x[r].at[j]);
      x[r].at[j] = INCLUSIVE ? after : before;
      before = after;
    }
  }
  store_runs(x, output, first, width, n);
}
