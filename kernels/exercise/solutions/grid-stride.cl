kernel void triple(global const int* input,
                   global int* output, uint n) {
  uint step = get_global_size(0);
  for (uint i = get_global_id(0); i < n; i += step)
    output[i] = 3 * input[i];
}
