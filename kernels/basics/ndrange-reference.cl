// The same totals by division, in a single work-item.
kernel void total_tiles(global const int* input,
                        global uint* totals, uint n,
                        uint width, uint side,
                        uint dimensions) {
  uint across = width / side;
  for (uint cell = 0; cell < n; ++cell) {
    uint x = cell, y = 0, z = 0;
    if (dimensions > 1) {
      x = cell % width;
      y = cell / width;
    }
    if (dimensions > 2) {
      z = y / width;
      y = y % width;
    }
    totals[x / side + across * (y / side +
        across * (z / side))] += input[cell];
  }
}
