kernel void rotate_left(global int* data, uint n) {
  uint i = get_local_id(0);
  // To do: a neighbour may have overwritten it.
  if (i < n)
    data[i] = data[(i + 1) % n];
}
