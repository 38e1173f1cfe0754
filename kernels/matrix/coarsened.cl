// A work-item keeps BLOCK by BLOCK cells of C in registers.
kernel void multiply(global const T* A,
                     global const T* B, global T* C,
                     uint M, uint N, uint K) {
  local T As[BLOCK * TILE][TILE], Bs[TILE][BLOCK * TILE];
  uint x = get_local_id(0), y = get_local_id(1);
  uint col = get_group_id(0) * BLOCK * TILE + x;
  uint row = get_group_id(1) * BLOCK * TILE + y;

  T acc[BLOCK][BLOCK] = {{0}}, b[BLOCK];
  for (uint t = 0; t * TILE < K; ++t) {
    uint i = t * TILE + x, j = t * TILE + y;
    for (uint s = 0; s < BLOCK * TILE; s += TILE) {
      uint r = row + s, c = col + s;
      As[y + s][x] = r < M && i < K ? A[r * K + i] : 0;
      Bs[y][x + s] = j < K && c < N ? B[j * N + c] : 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint k = 0; k < TILE; ++k) {
      for (uint v = 0; v < BLOCK; ++v)
        b[v] = Bs[k][x + v * TILE];
      for (uint u = 0; u < BLOCK; ++u) {
        T a = As[y + u * TILE][k];
        for (uint v = 0; v < BLOCK; ++v)
          acc[u][v] += a * b[v];
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (uint u = 0, r = row; u < BLOCK; ++u, r += TILE)
    for (uint v = 0, c = col; v < BLOCK; ++v, c += TILE)
      if (r < M && c < N)
        C[r * N + c] = acc[u][v];
}
