// The three stages, one after another.
kernel void equalise_plainly(global const uchar* input,
                             global uchar* output, uint n) {
  uint darker[256] = {0};
  for (uint i = 0; i < n; ++i)
    ++darker[input[i]];
  for (uint g = 1; g < 256; ++g)
    darker[g] += darker[g - 1];
  for (uint i = 0; i < n; ++i)
    output[i] = 255UL * darker[input[i]] / n;
}
