// BLAS asum: `count` elements, `increment` apart. A
// complex element has two parts, and both are summed.
kernel void asum(global const T* input,
                 global T* partial, local T* scratch,
                 uint count, uint offset,
                 uint increment, uint parts,
                 int absolute) {
  uint lid = get_local_id(0);
  uint step = get_global_size(0);

  T own = 0;
  for (uint k = get_global_id(0); k < count; k += step)
    for (uint p = 0; p < parts; ++p) {
      T x =
          input[(offset + k * increment) * parts + p];
      own =
          combine(own, absolute && x < 0 ? (T)-x : x);
    }
  scratch[lid] = own;
  reduce_group(scratch);
  if (lid == 0)
    partial[get_group_id(0)] = scratch[0];
}
