// A work-item for each row. Its sum makes up for rounding.
kernel void softmax_plainly(global const float* input,
                            global float* output,
                            uint rows, uint columns) {
  if (get_global_id(0) >= rows)
    return;
  uint first = get_global_id(0) * columns;
  float top = -INFINITY, sum = 0, lost = 0;
  for (uint i = first; i < first + columns; ++i)
    top = fmax(top, input[i]);
  for (uint i = first; i < first + columns; ++i) {
    float term = exp(input[i] - top) - lost;
    float larger = sum + term;
    lost = larger - sum - term;
    sum = larger;
  }
  for (uint i = first; i < first + columns; ++i)
    output[i] = exp(input[i] - top) / sum;
}
