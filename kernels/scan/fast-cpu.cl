// One work-item reads its tile twice, the second time
// from its core's cache.
kernel void single_pass(
    global const T* restrict input, global long* sums,
    global long* prefixes, global uint* ticket,
    global T* restrict output, uint n, uint tile,
    uint patience) {
  uint k = atomic_inc(ticket);
  uint first = k * tile, end = min(first + tile, n);
  T own = fold_range(input, first, end);
  publish(sums, k, own);
  T before = fetch(input, sums, prefixes, k - 1, true,
                   tile, patience);
  publish(prefixes, k, combine(before, own));

#pragma unroll 8
  for (size_t i = first; i < end; ++i) {
    T after = combine(before, input[i]);
    // A plain store would first read the cache line.
    __builtin_nontemporal_store(
        INCLUSIVE ? after : before, &output[i]);
    before = after;
  }
}
