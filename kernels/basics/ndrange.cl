// The values fill a grid, row by row and layer by
// layer.
kernel void visit(global const int* input,
                  global uint* owner,
                  global uint* visits,
                  global int* totals, uint n,
                  uint width) {
  uint x = get_global_id(0), y = get_global_id(1);
  uint z = get_global_id(2);
  uint cell = x + width * (y + width * z);
  uint group = get_group_id(0) + get_num_groups(0) *
      (get_group_id(1) + get_num_groups(1) *
       get_group_id(2));

  if (cell < n) {
    owner[cell] = group;
    atomic_inc(&visits[group]);
    atomic_add(&totals[group], input[cell]);
  }
}
