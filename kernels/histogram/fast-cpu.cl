// A group of one needs no atomics. With copies, equal
// values need not wait for each other's additions.
kernel void histogram(global const T* input,
                      global uint* counts,
                      local uint* tally, uint n,
                      uint bins, uint tile) {
  for (uint b = 0; b < bins * COPIES; ++b)
    tally[b] = 0;

  uint step = get_num_groups(0) * tile;
  for (uint first = get_group_id(0) * tile; first < n;
       first += step) {
    size_t i = first, end = min(first + tile, n);
    for (; i + COPIES <= end; i += COPIES)
      EACH(c, COPIES)
        ++tally[(size_t)input[i + c] * COPIES + c];
    for (; i < end; ++i)
      ++tally[(size_t)input[i] * COPIES];
  }

  for (uint b = 0; b < bins; ++b)
    merge(tally, counts, b);
}
