// The same answers without sub-groups, by counting.
kernel void count_votes(global const T* input,
                        global int* output, uint n,
                        uint lanes, int unanimous) {
  uint i = get_global_id(0);
  if (i >= n)
    return;
  uint first = i - i % lanes;
  uint end = min(first + lanes, n);
  uint yes = 0;
  for (uint k = first; k < end; ++k)
    yes += keep(input[k]);
  output[i] = unanimous ? yes == end - first : yes > 0;
}
