// The tile has room for a halo, but nobody loads it.
kernel void convolve(global const T* input,
                     constant T* mask, global T* output,
                     int rows, int columns) {
  local T tile[TILE + 2 * R][TILE + 2 * R];
  int x = get_local_id(0), col = get_global_id(0);
  int y = get_local_id(1), row = get_global_id(1);

  bool in = row < rows && col < columns;
  tile[y + R][x + R] = in ? input[row * columns + col] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  T sum = 0;
  for (int i = 0; i < WIDTH; ++i)
    for (int j = 0; j < WIDTH; ++j)
      sum += mask[i * WIDTH + j] * tile[y + i][x + j];
  if (in)
    output[row * columns + col] = sum;
}
