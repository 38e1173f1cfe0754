// What a sampler does, spelt out over plain buffers.
float pixel_at(global const float* input, int r, int c,
               int rows, int columns, int black) {
  int row = clamp(r, 0, rows - 1);
  int col = clamp(c, 0, columns - 1);
  return black && (row != r || col != c)
             ? 0 : input[row * columns + col];
}

kernel void enlarge_plainly(global const float* input,
                            global float* output,
                            int rows, int columns, int zoom,
                            int blends, int black) {
  int y = get_global_id(0);
  for (int x = 0; x < zoom * columns && y < zoom * rows;
       ++x) {
    float u = (x + 0.5f) / zoom - 0.5f;
    float v = (y + 0.5f) / zoom - 0.5f;
    int c = floor(u), r = floor(v);
    float sum = 0;
    for (int i = r; i <= r + 1; ++i)
      for (int j = c; j <= c + 1; ++j)
        sum += (1 - fabs(u - j)) * (1 - fabs(v - i)) *
               pixel_at(input, i, j, rows, columns, black);
    output[y * zoom * columns + x] =
        blends ? sum : input[y / zoom * columns + x / zoom];
  }
}
