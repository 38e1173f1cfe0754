// Each work-item combines the two values at its index.
kernel void map_add(global const T* x,
                    global const T* other,
                    global T* y, uint n) {
  uint i = get_global_id(0);
  if (i < n) y[i] = x[i] + other[i];
}

kernel void map_subtract(global const T* x,
                         global const T* other,
                         global T* y, uint n) {
  uint i = get_global_id(0);
  if (i < n) y[i] = x[i] - other[i];
}

kernel void map_multiply(global const T* x,
                         global const T* other,
                         global T* y, uint n) {
  uint i = get_global_id(0);
  if (i < n) y[i] = x[i] * other[i];
}

kernel void map_divide(global const T* x,
                       global const T* other,
                       global T* y, uint n) {
  uint i = get_global_id(0);
  if (i < n) y[i] = x[i] / other[i];
}
