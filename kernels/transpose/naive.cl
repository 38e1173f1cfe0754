// Reads along a row, and writes down a column.
kernel void transpose(global const T* input,
                      global T* output,
                      uint rows, uint columns) {
  uint x = get_global_id(0);
  uint y = get_global_id(1);
  if (y < rows && x < columns)
    output[x * rows + y] = input[y * columns + x];
}
