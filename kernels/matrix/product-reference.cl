// The definition, cell by cell.
kernel void multiply_plainly(global const T* A,
                             global const T* B,
                             global T* C,
                             uint M, uint N, uint K) {
  uint i = get_global_id(0);
  if (i >= M * N)
    return;
  uint first = i / N * K, col = i % N;
  T sum = 0;
  for (uint k = 0; k < K; ++k)
    sum += A[first + k] * B[k * N + col];
  C[i] = sum;
}
