// Inner cells become the mean of their four neighbours.
kernel void sweep(global const T* from, global T* to,
                  uint rows, uint columns) {
  uint x = get_global_id(0), y = get_global_id(1);
  if (y >= rows || x >= columns)
    return;

  uint i = y * columns + x;
  if (y == 0 || y == rows - 1 || x == 0 || x == columns - 1)
    to[i] = from[i];
  else
    to[i] = (from[i - columns] + from[i + columns] +
             from[i - 1] + from[i + 1]) / 4;
}
