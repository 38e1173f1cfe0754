// Up to 16 cells of a row at once, which suits a cache.
kernel void multiply_plainly(global const T* A,
                             global const T* B,
                             global T* C,
                             uint M, uint N, uint K) {
  uint left = 16 * get_global_id(0), row = get_global_id(1);
  uint count = row < M ? min(16U, N - left) : 0;
  T sums[16] = {0};
  for (uint k = 0; k < K; ++k)
    for (uint j = 0; j < count; ++j)
      sums[j] += A[row * K + k] * B[k * N + left + j];
  for (uint j = 0; j < count; ++j)
    C[row * N + left + j] = sums[j];
}
