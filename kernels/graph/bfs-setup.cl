// These turn pairs of vertices into lists of neighbours.
kernel void count_ends(global const uint* edges,
                       global uint* lengths, uint n) {
  uint i = get_global_id(0);
  if (i < n)
    atomic_inc(&lengths[edges[i]]);
}

kernel void list_ends(global const uint* edges,
                      global const uint* starts,
                      global uint* lengths,
                      global uint* neighbours, uint n) {
  uint i = get_global_id(0);
  if (i < n) {
    uint v = edges[i], left = atomic_dec(&lengths[v]);
    neighbours[starts[v + 1] - left] = edges[i ^ 1];
  }
}

kernel void begin(global uint* frontier,
                  global int* level, uint start) {
  frontier[0] = start;
  level[start] = 0;
}
