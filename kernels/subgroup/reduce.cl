// sub_group_reduce stands for sub_group_reduce_add,
// _min or _max, as the operator says.
kernel void reduce(global const T* input,
                   global T* output, uint n) {
  uint i = get_global_id(0);
  T x = i < n ? input[i] : IDENTITY;
  T total = sub_group_reduce(x);

  if (i < n && get_sub_group_local_id() == 0)
    output[i / get_sub_group_size()] = total;
}
