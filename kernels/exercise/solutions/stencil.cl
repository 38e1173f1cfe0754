kernel void smooth(global const int* input,
                   global int* output,
                   local int* tile, uint n) {
  uint i = get_global_id(0);
  uint lid = get_local_id(0);
  tile[lid + 1] = i < n ? input[i] : 0;
  if (lid == 0)
    tile[0] = i > 0 ? input[i - 1] : 0;
  if (lid == get_local_size(0) - 1)
    tile[lid + 2] = i + 1 < n ? input[i + 1] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  if (i < n)
    output[i] =
        tile[lid] + tile[lid + 1] + tile[lid + 2];
}
