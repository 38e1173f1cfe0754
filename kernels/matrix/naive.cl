// A work-item for each cell of C. A is M by K, B is K by N.
kernel void multiply(global const T* A,
                     global const T* B, global T* C,
                     uint M, uint N, uint K) {
  uint col = get_global_id(0);
  uint row = get_global_id(1);
  if (row < M && col < N) {
    T acc = 0;
    for (uint k = 0; k < K; ++k)
      acc += A[row * K + k] * B[k * N + col];
    C[row * N + col] = acc;
  }
}
