// The same values straight from global memory.
kernel void pick(global const int* input,
                 global const uint* order,
                 global int* output, uint n) {
  uint i = get_global_id(0);
  uint from = i - i % 16 + order[i % 16] % 16;
  output[i] = from < n ? input[from] : 0;
}
