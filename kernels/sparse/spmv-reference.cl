// From the matrix as it was given.
kernel void multiply_unpacked(global const T* A,
                              global const T* x,
                              global T* y,
                              uint rows, uint columns) {
  uint row = get_global_id(0);
  if (row >= rows)
    return;
  T sum = 0;
  for (uint col = 0; col < columns; ++col)
    if (A[row * columns + col] != 0)
      sum += A[row * columns + col] * x[col];
  y[row] = sum;
}
