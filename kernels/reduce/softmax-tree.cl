// Gives every work-item the group's maximum, or its sum.
float over_group(float own, local float* scratch,
                 bool is_max) {
  uint lid = get_local_id(0);
  scratch[lid] = own;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint s = get_local_size(0) / 2; s > 0; s /= 2) {
    if (lid < s && is_max)
      scratch[lid] = fmax(scratch[lid], scratch[lid + s]);
    else if (lid < s)
      scratch[lid] += scratch[lid + s];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  float whole = scratch[0];
  barrier(CLK_LOCAL_MEM_FENCE);
  return whole;
}
