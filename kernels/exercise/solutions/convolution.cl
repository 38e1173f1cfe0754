kernel void convolve(global const int* input,
                     constant int* mask, global int* output,
                     int rows, int columns) {
  local int tile[TILE + 2 * R][TILE + 2 * R];
  int x = get_local_id(0), col = get_global_id(0);
  int y = get_local_id(1), row = get_global_id(1);

  for (int v = y; v < TILE + 2 * R; v += TILE)
    for (int u = x; u < TILE + 2 * R; u += TILE) {
      int r = row - y - R + v, c = col - x - R + u;
      bool in = r >= 0 && r < rows && c >= 0 && c < columns;
      tile[v][u] = in ? input[r * columns + c] : 0;
    }
  barrier(CLK_LOCAL_MEM_FENCE);

  int sum = 0;
  for (int i = 0; i < WIDTH; ++i)
    for (int j = 0; j < WIDTH; ++j)
      sum += mask[i * WIDTH + j] * tile[y + i][x + j];
  if (row < rows && col < columns)
    output[row * columns + col] = sum;
}
