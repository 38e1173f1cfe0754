// The inclusive scan of the values that the work-items
// have just stored, one each: Sklansky's, for any
// group size.
void scan_group(local T* scratch) {
  uint lid = get_local_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint s = 1; s < get_local_size(0); s *= 2) {
    if (lid & s)
      scratch[lid] = combine(scratch[lid / s * s - 1],
                             scratch[lid]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}
