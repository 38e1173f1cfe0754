// A work-group for each row.
kernel void softmax(global const float* input,
                    global float* output,
                    local float* scratch, uint columns) {
  uint first = get_group_id(0) * columns + get_local_id(0);
  uint end = (get_group_id(0) + 1) * columns;
  uint step = get_local_size(0);

  float top = -INFINITY;
  for (uint i = first; i < end; i += step)
    top = fmax(top, input[i]);
  top = over_group(top, scratch, true);

  float sum = 0;
  for (uint i = first; i < end; i += step)
    sum += exp(input[i] - top);
  sum = over_group(sum, scratch, false);

  for (uint i = first; i < end; i += step)
    output[i] = exp(input[i] - top) / sum;
}
