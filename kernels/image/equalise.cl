// Histogram: how many pixels have each grey level.
kernel void count(global const uchar* input,
                  global uint* counts,
                  uint rows, uint columns) {
  uint x = get_global_id(0), y = get_global_id(1);
  if (y < rows && x < columns)
    atomic_inc(&counts[input[y * columns + x]]);
}

// Scan: how many are at most as bright.
kernel void accumulate(global const uint* counts,
                       global uchar* table, uint n) {
  local uint sums[256];
  uint g = get_local_id(0), sum = counts[g];
  for (uint s = 1; s < 256; s *= 2) {
    sums[g] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (g >= s)
      sum += sums[g - s];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  table[g] = 255UL * sum / n;
}

// Map: each pixel looks up its new level.
kernel void look_up(global const uchar* input,
                    global const uchar* table,
                    global uchar* output,
                    uint rows, uint columns) {
  uint x = get_global_id(0), y = get_global_id(1);
  if (y < rows && x < columns)
    output[y * columns + x] = table[input[y * columns + x]];
}
