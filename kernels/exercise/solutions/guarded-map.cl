kernel void square(global const int* input,
                   global int* output, uint n) {
  uint i = get_global_id(0);
  if (i < n)
    output[i] = input[i] * input[i];
}
