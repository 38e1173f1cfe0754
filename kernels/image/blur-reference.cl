// A work-item for each row.
kernel void blur_plainly(global const uchar* input,
                         global uchar* output,
                         int rows, int columns) {
  int row = get_global_id(0);
  for (int col = 0; col < columns && row < rows; ++col) {
    int sum = 0;
    for (int r = row - R; r <= row + R; ++r)
      for (int c = col - R; c <= col + R; ++c)
        sum += input[clamp(r, 0, rows - 1) * columns +
                     clamp(c, 0, columns - 1)];
    output[row * columns + col] = sum / (WIDTH * WIDTH);
  }
}
