// Overwrites cells that its neighbours have yet to read.
kernel void sweep(global T* plate,
                  uint rows, uint columns) {
  uint x = get_global_id(0), y = get_global_id(1);
  uint i = y * columns + x;
  if (y > 0 && y + 1 < rows && x > 0 && x + 1 < columns)
    plate[i] = (plate[i - columns] + plate[i + columns] +
                plate[i - 1] + plate[i + 1]) / 4;
}
