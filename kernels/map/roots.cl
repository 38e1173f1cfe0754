// These two exist only for floating-point types.
kernel void map_sqrt(global const T* x, global T* y,
                     uint n) {
  uint i = get_global_id(0);
  if (i < n) y[i] = sqrt(x[i]);
}

kernel void map_inverse_sqrt(global const T* x,
                             global T* y, uint n) {
  uint i = get_global_id(0);
  if (i < n) y[i] = rsqrt(x[i]);
}
