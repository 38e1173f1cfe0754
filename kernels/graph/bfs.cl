// A work-item for each vertex of the frontier.
kernel void expand(global const uint* starts,
                   global const uint* neighbours,
                   global const uint* frontier,
                   global uint* next, global uint* found,
                   global int* level,
                   int depth, uint size) {
  uint i = get_global_id(0);
  if (i >= size)
    return;

  uint v = frontier[i];
  uint first = starts[v];
  uint count = starts[v + 1] - first;
  for (uint k = 0; k < count; ++k) {
    uint w = neighbours[first + k];
    // Of all who reach w, only the first finds -1.
    if (atomic_cmpxchg(&level[w], -1, depth) == -1)
      next[atomic_inc(found)] = w;
  }
}
