// Loads whole tiles, also where the matrix ends.
kernel void multiply(global const T* A,
                     global const T* B, global T* C,
                     uint M, uint N, uint K) {
  local T As[TILE][TILE], Bs[TILE][TILE];
  uint x = get_local_id(0), col = get_global_id(0);
  uint y = get_local_id(1), row = get_global_id(1);

  T acc = 0;
  for (uint t = 0; t * TILE < K; ++t) {
    uint i = t * TILE + x, j = t * TILE + y;
    As[y][x] = A[row * K + i];
    Bs[y][x] = B[min(j, K - 1) * N + min(col, N - 1)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint k = 0; k < TILE; ++k)
      acc += As[y][k] * Bs[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (row < M && col < N)
    C[row * N + col] = acc;
}
