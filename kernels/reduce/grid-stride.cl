// A fixed number of work-items walks over any input.
kernel void reduce(global const T* input,
                   global T* partial,
                   local T* scratch, uint n) {
  uint lid = get_local_id(0);
  uint step = get_global_size(0);

  T own = IDENTITY;
  for (uint i = get_global_id(0); i < n; i += step)
    own = combine(own, input[i]);

  scratch[lid] = own;
  reduce_group(scratch);
  if (lid == 0)
    partial[get_group_id(0)] = scratch[0];
}
