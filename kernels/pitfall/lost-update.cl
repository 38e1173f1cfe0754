// ++ is a read and then a write.
kernel void histogram(global const T* input,
                      global uint* counts,
                      uint n) {
  uint i = get_global_id(0);
  if (i < n)
    counts[input[i]]++;
}
