kernel void convolve(global const int* input,
                     constant int* mask,
                     global int* output,
                     int rows, int columns) {
  local int tile[TILE + 2 * R][TILE + 2 * R];
  int x = get_local_id(0), col = get_global_id(0);
  int y = get_local_id(1), row = get_global_id(1);
  // To do: load the tile, and weigh the whole window.
  int cell = row * columns + col;
  if (row < rows && col < columns)
    output[cell] = mask[R * WIDTH + R] * input[cell];
}
