kernel void square(global const int* input,
                   global int* output, uint n) {
  uint i = get_global_id(0);
  // To do: square it, and only if it exists.
  output[i] = input[i];
}
