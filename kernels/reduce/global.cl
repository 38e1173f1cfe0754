// One level of the tree. The host launches it again
// and again, and the end of a launch orders all
// groups.
kernel void reduce(global const T* input,
                   global T* partial, uint n) {
  uint i = get_global_id(0);

  if (2 * i + 1 < n)
    partial[i] =
        combine(input[2 * i], input[2 * i + 1]);
  else if (2 * i < n)
    partial[i] = input[2 * i];
  else if (i == 0)
    partial[0] = IDENTITY;
}
