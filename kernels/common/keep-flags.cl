// Evaluates the user's condition for the serial
// reference, which then does the selecting on the
// host.
kernel void keep_flags(global const T* input,
                       global uchar* flags, uint n) {
  uint i = get_global_id(0);
  if (i < n)
    flags[i] = keep(input[i]);
}
