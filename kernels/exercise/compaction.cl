kernel void predicate(global const int* input,
                      global uint* flags, uint n) {
  uint i = get_global_id(0);
  // To do: flag only the values to keep.
  if (i < n)
    flags[i] = 1;
}

kernel void scatter(global const int* input,
                    global const uint* flags,
                    global const uint* positions,
                    global int* output,
                    global uint* count, uint n) {
  uint i = get_global_id(0);
  // To do: move the kept values, and count them.
  if (i < n)
    output[i] = input[i];
  if (i == 0)
    count[0] = n;
}
