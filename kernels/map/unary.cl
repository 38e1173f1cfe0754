// One work-item for each value. The launch is rounded
// up to whole groups, so each kernel checks its index.
kernel void map_square(global const T* x, global T* y,
                       uint n) {
  uint i = get_global_id(0);
  if (i < n) y[i] = x[i] * x[i];
}

kernel void map_scale(global const T* x, global T* y,
                      uint n, T a) {
  uint i = get_global_id(0);
  if (i < n) y[i] = a * x[i];
}

kernel void map_shift(global const T* x, global T* y,
                      uint n, T a) {
  uint i = get_global_id(0);
  if (i < n) y[i] = x[i] + a;
}

kernel void map_clip(global const T* x, global T* y,
                     uint n, T a, T b) {
  uint i = get_global_id(0);
  if (i < n) y[i] = x[i] < a ? a : x[i] > b ? b : x[i];
}

kernel void map_fill(global const T* x, global T* y,
                     uint n, T a) {
  uint i = get_global_id(0);
  if (i < n) y[i] = a;
}
