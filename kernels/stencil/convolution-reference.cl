// A work-item for each row.
kernel void convolve_plainly(global const T* input,
                             global const T* mask,
                             global T* output, int rows,
                             int columns, int radius) {
  int row = get_global_id(0), width = 2 * radius + 1;
  for (int col = 0; col < columns && row < rows; ++col) {
    T sum = 0;
    for (int k = 0; k < width * width; ++k) {
      int r = row + k / width - radius;
      int c = col + k % width - radius;
      if (r >= 0 && r < rows && c >= 0 && c < columns)
        sum += mask[k] * input[r * columns + c];
    }
    output[row * columns + col] = sum;
  }
}
