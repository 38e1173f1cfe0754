// The mask is WIDTH by WIDTH, with WIDTH = 2 R + 1.
kernel void convolve(global const T* input,
                     constant T* mask, global T* output,
                     int rows, int columns) {
  int col = get_global_id(0), row = get_global_id(1);
  if (row >= rows || col >= columns)
    return;

  T sum = 0;
  for (int i = 0; i < WIDTH; ++i)
    for (int j = 0; j < WIDTH; ++j) {
      int r = row + i - R, c = col + j - R;
      if (r >= 0 && r < rows && c >= 0 && c < columns)
        sum += mask[i * WIDTH + j] *
               input[r * columns + c];
    }
  output[row * columns + col] = sum;
}
