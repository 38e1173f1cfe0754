// Each kept value takes the next free place.
kernel void compact(global const T* input,
                    global uint* count,
                    global T* output, uint n) {
  uint i = get_global_id(0);
  if (i < n && keep(input[i])) {
    uint place = atomic_inc(count);
    output[place] = input[i];
  }
}
