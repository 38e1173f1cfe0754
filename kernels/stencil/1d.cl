// The tile has `radius` more cells at each end: the halo.
kernel void smooth(global const T* input, global T* output,
                   local T* tile, int radius, int n) {
  int lid = get_local_id(0), gid = get_global_id(0);
  int size = get_local_size(0);
  int first = gid - lid - radius;

  for (int t = lid; t < size + 2 * radius; t += size) {
    int i = first + t;
    tile[t] = i >= 0 && i < n ? input[i] : 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  T sum = 0;
  for (int k = 0; k <= 2 * radius; ++k)
    sum += tile[lid + k];
  if (gid < n)
    output[gid] = sum;
}
