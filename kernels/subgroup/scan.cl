// The built-in names end in _add, _min or _max, as the
// operator says.
kernel void scan(global const T* input,
                 global T* output, uint n,
                 int inclusive) {
  uint i = get_global_id(0);
  T x = i < n ? input[i] : IDENTITY;

  if (inclusive)
    x = sub_group_scan_inclusive(x);
  else
    x = sub_group_scan_exclusive(x);
  if (i < n)
    output[i] = x;
}
