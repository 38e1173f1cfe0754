kernel void clear(global uint* counts, uint bins) {
  if (get_global_id(0) < bins)
    counts[get_global_id(0)] = 0;
}

// Adds the copies of bin b to the global one.
void merge(local uint* tally, global uint* counts,
           uint b) {
  uint sum = 0;
  for (uint c = 0; c < COPIES; ++c)
    sum += tally[b * COPIES + c];
  if (sum > 0)
    atomic_add(&counts[b], sum);
}
