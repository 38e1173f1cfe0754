// Serial versions, which answers are compared with.
kernel void rotate_serially(global const int* input,
                            global int* output,
                            uint n) {
  for (uint i = 0; i < n; i++)
    output[i] = input[(i + 1) % n];
}

kernel void smooth_serially(global const int* input,
                            global int* output,
                            uint n) {
  for (uint i = 0; i < n; i++)
    output[i] = (i > 0 ? input[i - 1] : 0) + input[i] +
                (i + 1 < n ? input[i + 1] : 0);
}
