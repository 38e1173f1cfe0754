kernel void triple(global const int* input,
                   global int* output, uint n) {
  // To do: this reaches only the first few values.
  uint i = get_global_id(0);
  if (i < n)
    output[i] = 3 * input[i];
}
