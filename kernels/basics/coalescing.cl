// Each kernel copies one int for each work-item.
kernel void from_array(global const int* x,
                       global int* output, uint count) {
  uint i = get_global_id(0);
  if (i < count)
    output[i] = x[i];
}

kernel void with_stride(global const int* x,
                        global int* output,
                        uint count, uint stride) {
  uint i = get_global_id(0);
  if (i < count)
    output[i] = x[i * stride];
}

typedef struct { int x, y, z, mass; } Particle;

kernel void from_structs(global const Particle* p,
                         global int* output, uint count) {
  uint i = get_global_id(0);
  if (i < count)
    output[i] = p[i].x;
}
