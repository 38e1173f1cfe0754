kernel void copy(global const uint4* source,
                 global uint4* target, uint n) {
  uint i = get_global_id(0);
  if (i < n)
    target[i] = source[i];
}
