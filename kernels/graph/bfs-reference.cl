// One group goes through all edges again for each level.
kernel void search_plainly(global const uint* edges,
                           global int* level, uint n,
                           uint vertices, uint start) {
  local int deepest;
  uint lid = get_local_id(0), step = get_local_size(0);
  for (uint v = lid; v < vertices; v += step)
    level[v] = v == start ? 0 : -1;
  if (lid == 0)
    deepest = 0;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  for (int d = 0; d <= deepest; ++d) {
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = lid; i < n; i += step)
      if (atomic_or(&level[edges[i]], 0) == d &&
          atomic_cmpxchg(&level[edges[i ^ 1]],
                         -1, d + 1) == -1)
        atomic_max(&deepest, d + 1);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  }
}
