// Pass 1: a 1 for each value to keep, a 0 for the
// others.
kernel void predicate(global const T* input,
                      global uint* flags, uint n) {
  uint i = get_global_id(0);
  if (i < n)
    flags[i] = keep(input[i]);
}
