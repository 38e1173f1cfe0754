// A work-item for each row of the result.
kernel void transpose_plainly(global const T* input,
                              global T* output,
                              uint rows, uint columns) {
  uint col = get_global_id(0);
  for (uint row = 0; row < rows && col < columns; ++row)
    output[col * rows + row] = input[row * columns + col];
}
