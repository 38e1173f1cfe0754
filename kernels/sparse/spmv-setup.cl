// These two pack the matrix, with a work-item for each row.
kernel void count_row(global const T* A,
                      global uint* lengths,
                      uint rows, uint columns) {
  uint row = get_global_id(0);
  for (uint col = 0; col < columns && row < rows; ++col)
    lengths[row] += A[row * columns + col] != 0;
}

kernel void pack_row(global const T* A,
                     global const uint* starts,
                     global uint* where, global T* values,
                     uint rows, uint columns) {
  uint row = get_global_id(0), j = starts[min(row, rows)];
  for (uint col = 0; col < columns && row < rows; ++col)
    if (A[row * columns + col] != 0) {
      where[j] = col;
      values[j++] = A[row * columns + col];
    }
}
