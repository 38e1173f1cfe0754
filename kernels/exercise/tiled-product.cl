kernel void multiply(global const int* A,
                     global const int* B, global int* C,
                     uint M, uint N, uint K) {
  local int As[TILE][TILE], Bs[TILE][TILE];
  uint x = get_local_id(0), col = get_global_id(0);
  uint y = get_local_id(1), row = get_global_id(1);
  // To do: multiply from As and Bs, tile by tile.
  if (row < M && col < N) {
    int acc = 0;
    for (uint k = 0; k < K; ++k)
      acc += A[row * K + k] * B[k * N + col];
    C[row * N + col] = acc;
  }
}
