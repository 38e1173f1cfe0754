kernel void histogram(global const int* input,
                      global uint* counts,
                      local uint* tally,
                      uint n, uint bins) {
  uint i = get_global_id(0);
  // To do: two work-items may want the same bin.
  if (i < n)
    counts[input[i]] += 1;
}
