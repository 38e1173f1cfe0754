// Flags the values that go first: those with a 0 at
// `bit`, or with a 1 if it is the sign bit.
kernel void test_bit(global const T* input,
                     global uint* flags, uint n,
                     uint bit, uint is_sign) {
  uint i = get_global_id(0);
  if (i < n)
    flags[i] = ((input[i] >> bit) & 1) == is_sign;
}
