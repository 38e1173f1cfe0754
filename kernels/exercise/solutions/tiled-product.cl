kernel void multiply(global const int* A,
                     global const int* B, global int* C,
                     uint M, uint N, uint K) {
  local int As[TILE][TILE], Bs[TILE][TILE];
  uint x = get_local_id(0), col = get_global_id(0);
  uint y = get_local_id(1), row = get_global_id(1);

  int acc = 0;
  for (uint t = 0; t * TILE < K; ++t) {
    uint i = t * TILE + x, j = t * TILE + y;
    As[y][x] = row < M && i < K ? A[row * K + i] : 0;
    Bs[y][x] = j < K && col < N ? B[j * N + col] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint k = 0; k < TILE; ++k)
      acc += As[y][k] * Bs[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (row < M && col < N)
    C[row * N + col] = acc;
}
