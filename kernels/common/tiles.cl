kernel void clear(global long* sums,
                  global long* prefixes,
                  global uint* ticket, uint cells) {
  uint i = get_global_id(0);
  if (i < cells)
    sums[i] = prefixes[i] = -1;
  if (i == 0)
    ticket[0] = 0;
}

// The result of tile k or, if `whole`, of all tiles up
// to it. A late tile is reduced here: waiting for it
// could take for ever.
T fetch(global const Value* input, global long* sums,
        global long* prefixes, int k, bool whole,
        uint tile, uint patience) {
  T all = IDENTITY, got = IDENTITY;
  for (uint wait = patience; k >= 0; --k, wait = 1) {
    if (whole && receive(prefixes, k, wait, &got))
      return combine(got, all);
    if (!receive(sums, k, patience, &got))
      got = fold_range(input, k * tile, (k + 1) * tile);
    all = combine(got, all);
    if (!whole)
      break;
  }
  return all;
}
