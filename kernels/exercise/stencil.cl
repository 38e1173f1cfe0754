kernel void smooth(global const int* input,
                   global int* output,
                   local int* tile, uint n) {
  uint i = get_global_id(0);
  // To do: load the tile, and add from there.
  if (i < n) {
    int left = i > 0 ? input[i - 1] : 0;
    int right = i + 1 < n ? input[i + 1] : 0;
    output[i] = left + input[i] + right;
  }
}
