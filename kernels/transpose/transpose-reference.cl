// Writes the result in order.
kernel void transpose_serially(global const T* input,
                               global T* output,
                               uint rows, uint columns) {
  for (uint col = 0; col < columns; ++col)
    for (uint row = 0; row < rows; ++row)
      output[col * rows + row] = input[row * columns + col];
}
