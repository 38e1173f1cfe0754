// Leaves in scratch[0] the reduction of the values
// that the work-items have just stored, one each.
void reduce_group(local T* scratch) {
  uint lid = get_local_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint s = get_local_size(0) / 2; s > 0; s /= 2) {
    if (lid < s)
      scratch[lid] = combine(scratch[lid],
                             scratch[lid + s]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}
