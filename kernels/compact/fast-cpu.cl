// One work-item counts what its tile keeps, and then
// copies that from its core's cache.
kernel void single_pass(
    global const T* restrict input, global long* sums,
    global long* prefixes, global uint* ticket,
    global T* restrict output, global uint* count,
    uint n, uint tile, uint patience) {
  uint k = atomic_inc(ticket), first = k * tile;
  uint own = fold_range(input, first, min(first + tile, n));
  publish(sums, k, own);
  size_t at = fetch(input, sums, prefixes, k - 1, true,
                    tile, patience);
  size_t end = at + own;
  publish(prefixes, k, end);
  if (k == get_num_groups(0) - 1)
    count[0] = end;

  // No branch to mispredict: the next value overwrites
  // one that is not kept.
  for (size_t i = first; at < end; ++i) {
    output[at] = input[i];
    at += keep(input[i]);
  }
}
