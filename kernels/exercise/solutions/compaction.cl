kernel void predicate(global const int* input,
                      global uint* flags, uint n) {
  uint i = get_global_id(0);
  if (i < n)
    flags[i] = keep(input[i]);
}

kernel void scatter(global const int* input,
                    global const uint* flags,
                    global const uint* positions,
                    global int* output,
                    global uint* count, uint n) {
  uint i = get_global_id(0);
  if (i < n && flags[i])
    output[positions[i]] = input[i];
  if (i + 1 == n)
    count[0] = positions[i] + flags[i];
}
