// Straight from global memory.
kernel void smooth_plainly(global const T* input,
                           global T* output,
                           int radius, int n) {
  int i = get_global_id(0);
  T sum = 0;
  for (int j = max(i - radius, 0);
       j < min(i + radius + 1, n); ++j)
    sum += input[j];
  if (i < n)
    output[i] = sum;
}
