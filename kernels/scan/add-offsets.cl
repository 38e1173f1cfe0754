// `offsets` is the exclusive scan of the blocks' sums.
kernel void add_offsets(global T* output,
                        global const T* offsets,
                        uint n, uint block) {
  uint i = get_global_id(0);
  if (i < n)
    output[i] = combine(offsets[i / block], output[i]);
}
