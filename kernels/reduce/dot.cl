// The products are summed as they are made.
kernel void multiply_add(global const T* input,
                         global const T* other,
                         global T* partial,
                         local T* scratch, uint n) {
  uint lid = get_local_id(0);
  uint step = get_global_size(0);

  T own = 0;
  for (uint i = get_global_id(0); i < n; i += step)
    own = combine(own, input[i] * other[i]);

  scratch[lid] = own;
  reduce_group(scratch);
  if (lid == 0)
    partial[get_group_id(0)] = scratch[0];
}
