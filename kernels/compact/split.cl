// Flagged values go to the front and the others after
// them, both in their old order.
kernel void split(global const T* input,
                  global const uint* flags,
                  global const uint* positions,
                  global T* output, uint n) {
  uint i = get_global_id(0);
  if (i >= n)
    return;
  uint front = positions[n - 1] + flags[n - 1];
  if (flags[i])
    output[positions[i]] = input[i];
  else
    output[front + i - positions[i]] = input[i];
}
