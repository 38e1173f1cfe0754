// Six chains of sixteen, so that no multiply-add waits.
kernel void peak(global float* sums, float factor,
                 uint rounds) {
  float16 a = (float)get_global_id(0) +
              (float16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
                        11, 12, 13, 14, 15);
  float16 b = a + 16, c = a + 32, d = a + 48;
  float16 e = a + 64, f = a + 80;
  for (uint round = 0; round < rounds; ++round) {
    a = a * factor + factor, b = b * factor + factor;
    c = c * factor + factor, d = d * factor + factor;
    e = e * factor + factor, f = f * factor + factor;
  }
  a += b + c + d + e + f;
  float8 eight = a.lo + a.hi;
  sums[get_global_id(0)] = dot(eight.lo, eight.hi);
}
