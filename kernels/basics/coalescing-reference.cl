// All three copies at once.
kernel void pick_plainly(global const int* input,
                         global int* output,
                         uint count, uint stride) {
  uint i = get_global_id(0);
  if (i < count) {
    output[i] = input[i];
    output[count + i] = input[i * stride];
    output[2 * count + i] = input[i * 4];
  }
}
