// A core is fastest on neighbouring values, so a group
// is one work-item that takes whole tiles.
kernel void reduce(global const T* input,
                   global T* partial, uint n,
                   uint tile) {
  uint step = get_num_groups(0) * tile;
  T own = IDENTITY;
  for (uint first = get_group_id(0) * tile; first < n;
       first += step)
    own = combine(own, fold_range(input, first,
                                  min(first + tile, n)));
  partial[get_group_id(0)] = own;
}
