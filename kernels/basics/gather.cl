// Four work-items reorder a tile of sixteen values.
__attribute__((reqd_work_group_size(4, 1, 1)))
kernel void gather(global const int* input,
                   global const uint* order,
                   global int* output, uint n) {
  local int tile[16];
  uint lid = get_local_id(0), gid = get_global_id(0);

  int own[4];
  for (uint k = 0, i = 4 * gid; k < 4; ++k, ++i)
    own[k] = i < n ? input[i] : 0;
  vstore4(vload4(0, own), lid, tile);
  barrier(CLK_LOCAL_MEM_FENCE);

  uint4 from = vload4(lid, order) % 16;
  vstore4((int4)(tile[from.x], tile[from.y],
                 tile[from.z], tile[from.w]),
          gid, output);
}
