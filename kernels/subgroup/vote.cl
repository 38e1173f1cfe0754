// Every lane of a sub-group gets the same answer. All
// must make the call, also those past the end of the
// input.
kernel void vote_any(global const T* input,
                     global int* output, uint n) {
  uint i = get_global_id(0);
  int mine = i < n && keep(input[i]);
  int answer = sub_group_any(mine) != 0;
  if (i < n)
    output[i] = answer;
}

kernel void vote_all(global const T* input,
                     global int* output, uint n) {
  uint i = get_global_id(0);
  int mine = i >= n || keep(input[i]);
  int answer = sub_group_all(mine) != 0;
  if (i < n)
    output[i] = answer;
}
