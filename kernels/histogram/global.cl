// Two work-items may want the same bin at the same
// time, so the increment must be atomic.
kernel void histogram(global const T* input,
                      global uint* counts, uint n) {
  uint i = get_global_id(0);
  if (i < n)
    atomic_inc(&counts[input[i]]);
}
